package dev.chareot.benchmarks.internal.balancing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chareot.runtime.BadInputException;

/** The figures that can be read from one run. */
enum RunMetric {
  /** The wall time of the process, with the JVM's start. */
  WHOLE_PROCESS("s"),
  /** The wall time of a step over the second half of the run, balancing included. */
  SECOND_HALF("ms/step"),
  /** The wall time of a step over the whole run, balancing included. */
  ALL_STEPS("ms/step"),
  /** The time of the strategy alone, in {@code chareot map}. */
  STRATEGY("ms"),
  LAST_HOP_BYTES("million"),
  LAST_IMBALANCE("max/mean");

  private final String unit;

  RunMetric(String unit) {
    this.unit = unit;
  }

  String unit() {
    return unit;
  }

  double of(TimedRun.Outcome outcome) {
    JsonNode report = outcome.report();
    return switch (this) {
      case WHOLE_PROCESS -> outcome.seconds();
      case SECOND_HALF -> withSteps(report).required("wallMsPerStep").asDouble();
      case ALL_STEPS -> msPerStepOverPhases(withSteps(report));
      case STRATEGY -> report.required("balanceMs").asDouble();
      case LAST_HOP_BYTES -> lastPhase(report).required("hopBytes").asDouble() / 1e6;
      case LAST_IMBALANCE -> lastPhase(report).required("imbalance").asDouble();
    };
  }

  private static JsonNode withSteps(JsonNode report) {
    if (report.required("steps").asInt() == 0) {
      throw new BadInputException(
          report.path("app").asText() + " takes no steps, so there is nothing to time");
    }
    return report;
  }

  private static double msPerStepOverPhases(JsonNode report) {
    double totalMs = 0;
    int steps = 0;
    for (JsonNode phase : report.required("phases")) {
      int length = phase.required("length").asInt();
      totalMs +=
          length * phase.required("msPerStep").asDouble() + phase.required("balanceMs").asDouble();
      steps += length;
    }
    return totalMs / steps;
  }

  private static JsonNode lastPhase(JsonNode report) {
    JsonNode phases = report.required("phases");
    return phases.required(phases.size() - 1);
  }
}
