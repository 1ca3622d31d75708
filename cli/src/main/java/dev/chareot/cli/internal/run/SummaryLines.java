package dev.chareot.cli.internal.run;

import dev.chareot.runtime.RunSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Says in a few sentences what balancing cost and bought, and what limits the run. */
final class SummaryLines {
  /** A smaller change of a step's time cannot be told from noise. */
  private static final double LEAST_CLEAR_CHANGE = 1.05;

  private SummaryLines() {}

  static List<String> of(RunSummary summary) {
    List<String> lines = new ArrayList<>();
    lines.add(stepTimes(summary));
    summary.before().ifPresent(before -> lines.add(gain(before, summary)));
    if (summary.heldMs() > 0) {
      lines.add(cost(summary));
    }
    if (summary.planUnused()) {
      lines.add(
          "The run ended while a plan was being made. With --balance-every N, it waits for each.");
    }
    lines.add(limit(summary));
    return lines;
  }

  private static String stepTimes(RunSummary summary) {
    return summary
        .before()
        .map(
            before ->
                format(
                    "A step took %s before balancing, and %s after.",
                    time(before), time(summary.after())))
        .orElse(
            format(
                "A step took %s%s.",
                time(summary.after()),
                summary.balancings() == 0 ? ", and no balancer moved a chare" : ""));
  }

  private static String time(RunSummary.Stretch stretch) {
    return format(
        "%.3f ms (steps %d-%d)", stretch.msPerStep(), stretch.fromStep(), stretch.toStep());
  }

  private static String gain(RunSummary.Stretch before, RunSummary summary) {
    double inAll = before.msPerStep() / summary.after().msPerStep();
    boolean unexplained = inAll >= LEAST_CLEAR_CHANGE * Math.max(1, summary.speedUp());
    if (summary.speedUp() < LEAST_CLEAR_CHANGE) {
      return "Balancing shows no clear gain on the clock"
          + (unexplained ? "; the fall may be the JVM's warm-up." : ".");
    }
    return format("Evening out the workers made steps %.2f times as fast", summary.speedUp())
        + (unexplained ? "; any further gain may be the JVM's warm-up." : ".");
  }

  private static String cost(RunSummary summary) {
    return format(
        "Balancing held the chares for %.0f ms, planned for %.0f ms beside the steps, and moved chares %s.",
        summary.heldMs(),
        summary.backgroundMs(),
        summary.balancings() == 1 ? "once" : summary.balancings() + " times");
  }

  private static String limit(RunSummary summary) {
    double busy = 100 * summary.busyShare();
    return "The limit now is "
        + switch (summary.bottleneck()) {
          case COMPUTATION ->
              format("the chares' own code, which takes %.0f%% of the workers' time.", busy);
          case IMBALANCE ->
              format(
                  "uneven workers: the slowest works %.2f times as long as it would with an even share.",
                  summary.workerImbalance());
          case COMMUNICATION ->
              format(
                  "messages and waiting for them: the chares' own code takes only %.0f%% of the workers' time.",
                  busy);
          case SHARED_CORES ->
              format(
                  "shared cores: the JVM's other threads, or other processes, take %.0f%% of them.",
                  100 * (1 - summary.coreShare()));
        };
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
