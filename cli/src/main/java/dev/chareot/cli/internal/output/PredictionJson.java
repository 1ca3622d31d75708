package dev.chareot.cli.internal.output;

import dev.chareot.machine.Prediction;

/** A {@link Prediction} under the keys that scripts read. */
public record PredictionJson(
    double predictedStepMs,
    double predictedComputeMs,
    double predictedOverheadMs,
    double predictedWaitingMs,
    double predictedMoveMs,
    long peakPinnedBytes) {
  /** Copies a prediction's figures. */
  public static PredictionJson of(Prediction step) {
    return new PredictionJson(
        step.stepMs(),
        step.computeMs(),
        step.overheadMs(),
        step.waitingMs(),
        step.moveMs(),
        step.peakPinnedBytes());
  }
}
