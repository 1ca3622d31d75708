package dev.chareot.runtime.internal.measurement;

import dev.chareot.machine.Prediction;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.internal.timeline.PendingPrediction;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;

/** The figures of a phase. */
record MeasuredPhase(
    int step,
    int steps,
    double imbalance,
    double hopBytes,
    double hopsPerByte,
    double maxLinkBytes,
    double broadcastBytes,
    double reductionBytes,
    double bytesBetweenJvms,
    int migrations,
    long migrationBytes,
    double balanceMs,
    double wallMsPerStep,
    PendingPrediction predicted)
    implements Phase {
  /**
   * The figures of a phase that ends at this step and time.
   *
   * @param traffic the hop-bytes, the hops for each byte, and the bytes on the busiest link
   * @param otherBytes as {@link WorkerReport#otherBytesOf}
   */
  static MeasuredPhase of(
      PhaseStart start,
      int step,
      long nanos,
      double imbalance,
      double[] traffic,
      double[] otherBytes) {
    int steps = step - start.step();
    double divisor = Math.max(1, steps);
    return new MeasuredPhase(
        start.step(),
        steps,
        imbalance,
        traffic[0],
        traffic[1],
        traffic[2],
        otherBytes[0] / divisor,
        otherBytes[1] / divisor,
        otherBytes[2] / divisor,
        start.cost().migrations(),
        start.cost().migrationBytes(),
        start.cost().balanceMs(),
        (nanos - start.nanos()) / 1e6 / divisor,
        new PendingPrediction());
  }

  @Override
  public Optional<Prediction> prediction() {
    return predicted.get();
  }

  /**
   * Merges this phase with the next: rates are averaged over their steps, and the costs of
   * balancing are added.
   */
  MeasuredPhase then(MeasuredPhase next) {
    double share = (double) next.steps / Math.max(1, steps + next.steps);
    DoubleBinaryOperator mean = (first, second) -> first + share * (second - first);
    PendingPrediction both = new PendingPrediction();
    prediction()
        .flatMap(first -> next.prediction().map(second -> joined(first, second, mean)))
        .ifPresent(both::set);
    return new MeasuredPhase(
        step,
        steps + next.steps,
        mean.applyAsDouble(imbalance, next.imbalance),
        mean.applyAsDouble(hopBytes, next.hopBytes),
        mean.applyAsDouble(hopsPerByte, next.hopsPerByte),
        mean.applyAsDouble(maxLinkBytes, next.maxLinkBytes),
        mean.applyAsDouble(broadcastBytes, next.broadcastBytes),
        mean.applyAsDouble(reductionBytes, next.reductionBytes),
        mean.applyAsDouble(bytesBetweenJvms, next.bytesBetweenJvms),
        (int) Math.min(Integer.MAX_VALUE, (long) migrations + next.migrations),
        migrationBytes + next.migrationBytes,
        balanceMs + next.balanceMs,
        mean.applyAsDouble(wallMsPerStep, next.wallMsPerStep),
        both);
  }

  private static Prediction joined(Prediction first, Prediction second, DoubleBinaryOperator mean) {
    return new Prediction(
        mean.applyAsDouble(first.stepMs(), second.stepMs()),
        mean.applyAsDouble(first.computeMs(), second.computeMs()),
        mean.applyAsDouble(first.overheadMs(), second.overheadMs()),
        mean.applyAsDouble(first.waitingMs(), second.waitingMs()),
        first.moveMs() + second.moveMs(),
        Math.max(first.peakPinnedBytes(), second.peakPinnedBytes()));
  }
}
