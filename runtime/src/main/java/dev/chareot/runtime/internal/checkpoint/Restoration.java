package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.lifecycle.Population;
import dev.chareot.runtime.internal.location.Sighting;
import dev.chareot.runtime.internal.messaging.BoundCall;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** From the program to the root: a checkpoint's chares, to be dealt out and set going. */
public final class Restoration implements Envelope {
  private final SavedRoot saved;
  private final List<Resident> restored = new ArrayList<>();

  /** The messages that were waiting for chares to be inserted. */
  private final List<BoundCall<?>> held = new ArrayList<>();

  /** The members that groups gain on a larger machine, or with more JVMs. */
  private final List<Resident> newcomers = new ArrayList<>();

  private final CompletableFuture<Boolean> done = new CompletableFuture<>();

  /** Reads the chares, given the groups as the program has just made them again. */
  public Restoration(Run run, Checkpoint checkpoint, List<Population.Founding> groups) {
    PortableCodec codec = run.newStorageCodec();
    List<byte[]> sections = checkpoint.sections();
    try {
      saved = codec.read(sections.get(0), SavedRoot.class);
      for (byte[] section : sections.subList(1, sections.size())) {
        for (Object item : codec.readAll(section, 0, Object.class)) {
          if (item instanceof SavedChare chare) {
            restored.add(place(run, chare, saved));
          } else {
            held.add((BoundCall<?>) item);
          }
        }
      }
    } catch (Abort unreadable) {
      throw checkpoint.refusal(String.valueOf(unreadable.getMessage()));
    }
    for (Population.Founding group : groups) {
      int had =
          (int)
              restored.stream()
                  .filter(member -> member.collection().equals(group.collection()))
                  .count();
      newcomers.addAll(group.residents().subList(had, group.residents().size()));
    }
  }

  /**
   * A mapping is kept for as many processors as it was made for. On others, chares start at home.
   */
  private static Resident place(Run run, SavedChare chare, SavedRoot saved) {
    Resident resident = Resident.rebuilt(chare.address(), chare.chare(), chare.state(), null);
    if (saved.processors() != run.machine().processors() || !resident.collection().movable()) {
      resident.processor(chare.address().homeProcessor());
    }
    return resident;
  }

  public CompletableFuture<Boolean> done() {
    return done;
  }

  @Override
  public void openAt(Worker root) {
    root.reductionRoot().restore(saved.reductions());
    for (Resident newcomer : newcomers) {
      root.reductionRoot().enrol(newcomer);
      newcomer.startAtStep(root.run().firstStep());
    }
    restored.addAll(newcomers);
    restored.forEach(root.balancingPoints()::readmit);
    List<Installation> shares = deal(root.run());
    root.polls().askEach(shares::get, installed -> start(root));
  }

  private List<Installation> deal(Run run) {
    List<Installation> shares =
        Stream.generate(
                () ->
                    new Installation(
                        new ArrayList<>(),
                        new ArrayList<>(),
                        saved.totals(),
                        run.catalog().made().size()))
            .limit(run.workers())
            .toList();
    for (Resident resident : restored) {
      int worker = run.workerOf(resident.processor());
      int home = resident.address().homeWorker();
      shares.get(worker).residents().add(resident);
      if (home != worker) {
        shares
            .get(home)
            .absentees()
            .add(
                new Installation.Absentee(
                    resident.address(), new Sighting(worker, resident.version())));
      }
    }
    return shares;
  }

  private void start(Worker root) {
    root.sendToAll(new Saving.GoOn());
    held.forEach(BoundCall::send);
    root.quiescence().restore(saved.quiescence());
    root.balancingPoints().resume(saved.lastStep());
    done.complete(true);
  }
}
