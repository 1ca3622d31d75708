package dev.chareot.runtime.internal.quiescence;

import dev.chareot.runtime.internal.balancing.Steps;
import dev.chareot.runtime.internal.collectives.GatherFields;
import dev.chareot.runtime.internal.collectives.RareState;
import dev.chareot.runtime.internal.messaging.Polls;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Finds out who waits for what in a run that can go no further.
 *
 * @param reductions the number of each collection's unfinished reduction
 * @param balancingStep the step of the unfinished balancing point
 */
record StallReport(Map<ChareCollection, Integer> reductions, OptionalInt balancingStep)
    implements Polls.Query<Waits> {

  static void failRun(Worker root, String summary) {
    UnfinishedWork.find(root, work -> failRun(root, summary, work));
  }

  private static void failRun(Worker root, String summary, UnfinishedWork work) {
    StallReport report =
        new StallReport(root.reductionRoot().unfinished(), root.balancingPoints().unfinishedStep());
    root.polls()
        .askAll(
            report,
            answers -> {
              Waits waits = new Waits();
              root.reductionRoot().describeWaits(waits);
              answers.forEach(waits::addAll);
              boolean unnamed =
                  report.balancingStep.isEmpty() && work.hasLaggardsBefore(Integer.MAX_VALUE);
              throw new Abort(summary + waits + (unnamed ? "\n  " + work.describeLaggards() : ""));
            });
  }

  @Override
  public Waits answerAt(Worker worker) {
    Waits waits = new Waits();
    worker.router().describeWaits(waits);
    worker.population().describeWaits(waits);
    worker.router().forEachResident(resident -> describe(resident, waits));
    return waits;
  }

  private void describe(Resident resident, Waits waits) {
    Integer reduction = reductions.get(resident.collection());
    if (reduction != null && resident.nextReduction() <= reduction) {
      waits.add(
          "reduction " + (reduction + 1) + " over " + resident.collection() + " waits for",
          resident::toString);
    }
    if (Steps.takesPart(resident) && resident.step() < balancingStep.orElse(0)) {
      waits.add(
          "the balancing point at step " + balancingStep.getAsInt() + " waits for",
          () -> resident + " (at step " + resident.step() + ")");
    }
    RareState rare = resident.rareIfAny();
    if (rare != null) {
      rare.describeWaits(waits);
    }
    describeGathers(resident, waits);
  }

  private static void describeGathers(Resident resident, Waits waits) {
    GatherFields.forEach(
        resident.chare(),
        (name, gather) ->
            gather
                .describeWait()
                .ifPresent(
                    wait ->
                        waits.add(
                            "gather " + name + " is incomplete in",
                            () -> resident + " (" + wait + ")")));
  }
}
