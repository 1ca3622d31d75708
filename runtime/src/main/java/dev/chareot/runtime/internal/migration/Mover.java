package dev.chareot.runtime.internal.migration;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.collectives.GatherFields;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.serialization.graph.Unmovable;
import dev.chareot.runtime.internal.simulation.Inspector;
import dev.chareot.runtime.internal.worker.Hook;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves chares off and onto one worker. Inside a JVM it hands the objects over; between JVMs it
 * serializes them. Chares that are bound together travel in one envelope.
 */
public final class Mover {
  private final Worker worker;
  private final Set<String> warnings = new HashSet<>();
  private @Nullable PortableCodec codec;

  public Mover(Worker worker) {
    this.worker = worker;
  }

  /** What to do once a chare is in its new place. It travels, so it is never a lambda. */
  public interface Landing {
    void landed(Worker destination, Resident resident);
  }

  private record Unannounced() implements Landing {
    @Override
    public void landed(Worker destination, Resident resident) {}
  }

  /** The chares are those that left, but for the simulator, where they are copies. */
  private record HandOver(List<Resident> left, List<Chare> chares, int processor, Landing landing)
      implements Envelope {
    @Override
    public void openAt(Worker destination) {
      destination.mover().receive(left, chares, processor, landing);
    }
  }

  /** The family is serialized before it leaves, so that it can stay if that fails. */
  private record Transfer(byte[] family, int processor, Landing landing) implements Envelope {
    @Override
    public void openAt(Worker destination) {
      List<Resident> left = List.of(destination.mover().codec().read(family, Resident[].class));
      left.forEach(member -> GatherFields.charge(member.chare(), destination.backlog()));
      destination.mover().receive(left, charesOf(left), processor, landing);
    }
  }

  private record Warning(String text) implements Envelope {
    @Override
    public void openAt(Worker root) {
      if (root.mover().warnings.add(text)) {
        root.run().configuration().observer().warning(text);
      }
    }
  }

  /**
   * Moves a chare that is not running, at its own wish.
   *
   * @throws Unmovable if it cannot go to another JVM
   */
  public void move(Resident resident, int processor) {
    move(resident, processor, new Unannounced());
  }

  /**
   * Moves a chare at the runtime's wish, and says whether it could. If not, the user is told once.
   */
  public boolean tryMove(Resident resident, int processor, Landing landing) {
    try {
      move(resident, processor, landing);
      return true;
    } catch (Unmovable unmovable) {
      familyOf(resident).forEach(member -> callHook(member, Hook.AFTER_MOVE));
      warn(unmovable, "chares stay in their JVM");
      return false;
    }
  }

  public boolean tryMove(Resident resident, int processor) {
    return tryMove(resident, processor, new Unannounced());
  }

  private void move(Resident resident, int processor, Landing landing) {
    List<Resident> family = familyOf(resident);
    int destination = worker.run().workerOf(processor);
    if (destination == worker.id()) {
      family.forEach(member -> worker.probe().moving(member, processor));
      family.forEach(member -> member.processor(processor));
      landing.landed(worker, resident);
      return;
    }
    family.forEach(member -> callHook(member, Hook.BEFORE_MOVE));
    Envelope journey =
        worker.run().roster().together(worker.id(), destination)
            ? new HandOver(family, handedOver(family), processor, landing)
            : new Transfer(serialized(family), processor, landing);
    for (Resident member : family) {
      worker.probe().moving(member, processor);
      worker.router().departed(member, destination);
    }
    worker.send(destination, journey);
  }

  private List<Chare> handedOver(List<Resident> family) {
    Inspector inspector = worker.run().inspector();
    if (inspector != null) {
      try {
        return charesOf(family).stream().map(inspector::moved).toList();
      } catch (Unmovable unmovable) {
        warn(unmovable, "the simulator moves chares without serializing them");
      }
    }
    return charesOf(family);
  }

  private byte[] serialized(List<Resident> family) {
    byte[] bytes = codec().write(family.toArray(Resident[]::new));
    family.forEach(member -> GatherFields.release(member.chare(), worker.backlog()));
    return bytes;
  }

  private static List<Chare> charesOf(List<Resident> family) {
    return family.stream().map(Resident::chare).toList();
  }

  private void warn(Unmovable unmovable, String outcome) {
    String text =
        "%s, because %s cannot move between JVMs: it is %s"
            .formatted(outcome, unmovable.path(), unmovable.what());
    worker.send(Run.ROOT, new Warning(text));
  }

  private void callHook(Resident resident, Hook hook) {
    if (resident.started()) {
      worker.executor().callWhileMoving(resident, hook);
    }
  }

  private void receive(List<Resident> left, List<Chare> chares, int processor, Landing landing) {
    List<Resident> family = new ArrayList<>(left.size());
    for (int member = 0; member < left.size(); member++) {
      Resident resident = left.get(member).successor(chares.get(member), processor);
      worker.router().arrived(resident);
      family.add(resident);
    }
    for (Resident resident : family) {
      if (resident.started()) {
        callHook(resident, Hook.AFTER_MOVE);
        worker.steps().scheduleResume(resident);
      } else if (!resident.collection().holdsSingles()) {
        resident.enqueue(worker.schedule());
      }
    }
    landing.landed(worker, family.get(0));
  }

  /** Whether neither a chare nor any bound to it is pinned. */
  public boolean isFree(Resident resident) {
    return familyOf(resident).stream().noneMatch(Resident::pinned);
  }

  /** The chare, and then those bound to it. */
  private List<Resident> familyOf(Resident resident) {
    ChareCollection leader = resident.collection().leader();
    if (leader.followers().isEmpty()) {
      return List.of(resident);
    }
    Stream<Resident> bound =
        Stream.concat(Stream.of(leader), leader.followers().stream())
            .filter(array -> !array.equals(resident.collection()))
            .map(array -> worker.router().resident(Address.dense(array, resident.denseIndex())))
            .filter(Objects::nonNull);
    return Stream.concat(Stream.of(resident), bound).toList();
  }

  private PortableCodec codec() {
    if (codec == null) {
      codec = worker.run().newWireCodec();
    }
    return codec;
  }
}
