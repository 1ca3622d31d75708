package dev.chareot.runtime.internal.quiescence;

import dev.chareot.runtime.internal.balancing.Steps;
import dev.chareot.runtime.internal.collectives.RareState;
import dev.chareot.runtime.internal.collectives.UnfinishedReduction;
import dev.chareot.runtime.internal.messaging.Polls;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What the chares of a quiescent run have left undone: steps, and sections' reductions. */
public final class UnfinishedWork {
  private final List<UnfinishedReduction> reductions = new ArrayList<>();
  private int lowestStep = Integer.MAX_VALUE;
  private int highestStep;

  /** The chares at the lowest step. */
  private Waits laggards = new Waits();

  /** Whether a chare has synced, and waits at a point to be resumed. */
  private boolean held;

  private UnfinishedWork() {}

  private record Query() implements Polls.Query<UnfinishedWork> {
    @Override
    public UnfinishedWork answerAt(Worker worker) {
      if (worker.isFirstInJvm() && worker.run().roster().jvms() > 1) {
        worker.run().constants().requireUnchanged();
      }
      UnfinishedWork work = new UnfinishedWork();
      worker.router().forEachResident(work::note);
      if (worker.id() == Run.ROOT) {
        worker.reductionRoot().addUnfinishedTo(work.reductions);
      }
      return work;
    }
  }

  /**
   * Asks every worker. It fails the run if a section's members gave different callbacks, or if one
   * of several JVMs has changed a read-only value.
   */
  public static void find(Worker root, Consumer<UnfinishedWork> then) {
    root.polls()
        .askAll(
            new Query(),
            answers -> {
              UnfinishedWork all = new UnfinishedWork();
              answers.forEach(all::add);
              if (!root.run().port().cancelled()) {
                UnfinishedReduction.requireAgreement(all.reductions);
              }
              then.accept(all);
            });
  }

  private void note(Resident resident) {
    RareState rare = resident.rareIfAny();
    if (rare != null) {
      rare.addUnfinishedTo(reductions);
    }
    if (Steps.takesPart(resident)) {
      held |= resident.resumedStep() < resident.step();
      highestStep = Math.max(highestStep, resident.step());
      if (lowerTo(resident.step())) {
        laggards.add("these did not sync again", resident::toString);
      }
    }
  }

  private void add(UnfinishedWork other) {
    reductions.addAll(other.reductions);
    held |= other.held;
    highestStep = Math.max(highestStep, other.highestStep);
    if (lowerTo(other.lowestStep)) {
      laggards.addAll(other.laggards);
    }
  }

  /** Returns whether a step is the lowest so far. */
  private boolean lowerTo(int step) {
    if (step < lowestStep) {
      lowestStep = step;
      laggards = new Waits();
    }
    return step == lowestStep;
  }

  /** Whether some chares stopped before a step, and others went further. */
  public boolean hasLaggardsBefore(int step) {
    return lowestStep < Math.min(step, highestStep);
  }

  public boolean holdsChares() {
    return held;
  }

  /** Says how far the chares came, and names those that are furthest behind. */
  public String describeLaggards() {
    return "some chares reached step %d, but others stopped at step %d%s"
        .formatted(highestStep, lowestStep, laggards);
  }
}
