package dev.chareot.runtime.internal.migration;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.collectives.GatherFields;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.serialization.Codec;
import dev.chareot.runtime.internal.worker.Hook;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves chares off and onto one worker. Chares that are bound together travel in one envelope. */
public final class Mover {
  private final Worker worker;
  private @Nullable Codec codec;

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

  /**
   * A chare on its way.
   *
   * @param state null between JVMs, where the whole envelope is serialized
   */
  private record Traveller(Resident left, byte @Nullable [] state) {}

  private record Journey(List<Traveller> travellers, int processor, Landing landing)
      implements Envelope {
    @Override
    public void openAt(Worker destination) {
      destination.mover().receive(travellers, processor, landing);
    }
  }

  public void move(Resident resident, int processor) {
    move(resident, processor, new Unannounced());
  }

  /** Moves a chare that is not running. */
  public void move(Resident resident, int processor, Landing landing) {
    List<Resident> family = familyOf(resident);
    family.forEach(member -> worker.probe().moving(member, processor));
    int destination = worker.run().workerOf(processor);
    if (destination == worker.id()) {
      family.forEach(member -> member.processor(processor));
      landing.landed(worker, resident);
      return;
    }
    List<Traveller> travellers = new ArrayList<>(family.size());
    for (Resident member : family) {
      if (member.started()) {
        worker.executor().callWhileMoving(member, Hook.BEFORE_MOVE);
      }
      travellers.add(new Traveller(member, pack(member, destination)));
      worker.router().departed(member, destination);
    }
    worker.send(destination, new Journey(travellers, processor, landing));
  }

  private byte @Nullable [] pack(Resident member, int destination) {
    if (worker.run().roster().together(worker.id(), destination)) {
      return codec().write(member.chare());
    }
    GatherFields.release(member.chare(), worker.backlog());
    return null;
  }

  private Chare unpack(Traveller traveller) {
    if (traveller.state() != null) {
      return (Chare) codec().read(traveller.state());
    }
    GatherFields.charge(traveller.left().chare(), worker.backlog());
    return traveller.left().chare();
  }

  private void receive(List<Traveller> travellers, int processor, Landing landing) {
    List<Resident> family = new ArrayList<>(travellers.size());
    for (Traveller traveller : travellers) {
      Resident resident = traveller.left().successor(unpack(traveller), processor);
      worker.router().arrived(resident);
      family.add(resident);
    }
    for (Resident resident : family) {
      if (resident.started()) {
        worker.executor().callWhileMoving(resident, Hook.AFTER_MOVE);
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

  private Codec codec() {
    if (codec == null) {
      codec = worker.run().newCodec();
    }
    return codec;
  }
}
