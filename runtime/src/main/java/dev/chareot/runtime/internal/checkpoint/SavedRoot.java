package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.collectives.ReductionRoot;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.worker.Worker;

/** What the root worker keeps for the whole run, and the totals of all workers. */
@TypeTag("chareot.root-state")
record SavedRoot(
    @MemberTag(1) ReductionRoot.Saved reductions,
    @MemberTag(2) QuiescenceDetector.Saved quiescence,
    @MemberTag(3) int processors,
    @MemberTag(4) int lastStep,
    @MemberTag(5) Totals totals) {
  /**
   * What a restored worker must go on from.
   *
   * @param created the chares that there have ever been
   * @param incarnation the latest
   * @param serialBound above every number that a worker has drawn
   */
  @TypeTag("chareot.worker-totals")
  record Totals(
      @MemberTag(1) long created, @MemberTag(2) int incarnation, @MemberTag(3) long serialBound) {
    static Totals of(Worker worker) {
      return new Totals(
          worker.population().created(),
          worker.population().latestIncarnation(),
          worker.serials().bound());
    }

    Totals plus(Totals other) {
      return new Totals(
          created + other.created,
          Math.max(incarnation, other.incarnation),
          Math.max(serialBound, other.serialBound));
    }
  }
}
