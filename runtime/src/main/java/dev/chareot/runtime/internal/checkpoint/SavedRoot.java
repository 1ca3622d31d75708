package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.collectives.ReductionRoot;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.worker.Worker;

/** What the root worker keeps for the whole run, and the totals of all workers. */
record SavedRoot(
    ReductionRoot.Saved reductions,
    QuiescenceDetector.Saved quiescence,
    int processors,
    int lastStep,
    Totals totals) {
  /**
   * What a restored worker must go on from.
   *
   * @param created the chares that there have ever been
   * @param incarnation the latest
   * @param serialBound above every number that a worker has drawn
   */
  record Totals(long created, int incarnation, long serialBound) {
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
