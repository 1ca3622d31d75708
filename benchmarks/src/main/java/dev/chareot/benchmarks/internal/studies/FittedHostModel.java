package dev.chareot.benchmarks.internal.studies;

import dev.chareot.benchmarks.ResultTable;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * A model of this host as one node whose cores are workers. The settings are fitted in order: each
 * is the part of a probe's measured step that the earlier settings do not explain. The stencil and
 * molecular dynamics are not used, so they can check the fit.
 *
 * @param speed the share of wall time that a busy worker's chares get, after pauses
 */
record FittedHostModel(double speed, double localNanos, double overheadNanos, double latencyNanos) {
  private static final int TRIALS = 5;
  private static final double NANOS_PER_MS = 1e6;
  private static final RingProbe HEAVY = new RingProbe(128, 100, 4096);
  private static final RingProbe LIGHT = new RingProbe(1024, 900, 0);
  private static final RingProbe PAIR = new RingProbe(2, 2_000, 0);

  private record Step(double wallNanos, double predictedNanos) {
    double unexplained() {
      return Math.max(0, wallNanos - predictedNanos);
    }
  }

  static FittedHostModel measure() {
    // A prediction covers a probe's warm-up too, which can make a worker seem to get over a core.
    double slowdown =
        new FittedHostModel(1, 0, 0, 0)
            .least(HEAVY, 1, step -> step.wallNanos() / step.predictedNanos());
    double speed = 1 / Math.max(1, slowdown);
    double messages = (double) LIGHT.chares() * RingProbe.MESSAGES_PER_CHARE;
    double local =
        new FittedHostModel(speed, 0, 0, 0).least(LIGHT, 1, Step::unexplained) / messages;
    // Each of two workers sends half of the messages and receives the other half.
    double overhead =
        new FittedHostModel(speed, local, 0, 0).least(LIGHT, 2, Step::unexplained) / messages;
    double latency =
        new FittedHostModel(speed, local, overhead, 0).least(PAIR, 2, Step::unexplained);
    return new FittedHostModel(speed, local, overhead, latency);
  }

  Machine machine(int workers) {
    return Machine.parse("switch:1", workers, settings());
  }

  String file() {
    StringBuilder text =
        new StringBuilder(
            """
            # Fitted by 'chareot bench calibrate' to runs on the host where it ran. A core is a worker, so
            # give --cores-per-node and --workers the same number. No ping-pong is published for it.
            format = 1
            description = "this host, as one node"
            extends = switch

            topology.size = 1
            """);
    settings().forEach((key, value) -> text.append(key).append(" = ").append(value).append('\n'));
    return text.toString();
  }

  private Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("processor.speed", ResultTable.rounded(speed));
    settings.put("processor.local", ResultTable.rounded(localNanos) + " ns");
    settings.put("cores.overhead", ResultTable.rounded(overheadNanos) + " ns");
    settings.put("cores.latency", ResultTable.rounded(latencyNanos) + " ns");
    // Arguments pass by reference, and a chare's measured time holds its reading of them.
    settings.put("cores.bandwidth", "1000 TB/s");
    return settings;
  }

  /** Returns the least value of several trials, since other work on the host can only add time. */
  private double least(RingProbe probe, int workers, ToDoubleFunction<Step> figure) {
    return Stream.generate(() -> step(probe, workers))
        .limit(TRIALS)
        .mapToDouble(figure)
        .min()
        .orElseThrow();
  }

  private Step step(RingProbe probe, int workers) {
    Settings settings =
        new Settings()
            .machine(machine(workers))
            .workers(workers)
            .placement(Placement.ROUND_ROBIN)
            .balancer(SilentRunner.strategy("none"));
    RunReport<?> report = SilentRunner.of(settings, probe);
    double predictedMs = report.phases().get(0).prediction().orElseThrow().stepMs();
    return new Step(report.wallMsPerStep() * NANOS_PER_MS, predictedMs * NANOS_PER_MS);
  }
}
