package dev.chareot.benchmarks.internal.md;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chareot.benchmarks.BenchmarkCase;
import dev.chareot.benchmarks.ChareotLauncher;
import dev.chareot.benchmarks.MdBenchmarkOptions;
import java.util.ArrayList;
import java.util.List;

/**
 * Times molecular dynamics on two JVMs, to show what the second JVM costs and how much traffic
 * between them a good mapping saves.
 */
public final class ClusterBenchmark {
  private static final List<String> ONE_JVM = List.of("--workers", "2");
  private static final List<String> TWO_JVMS = List.of("--jvms", "2", "--workers", "1");

  /** Counting bytes needs no warm JVM, only one balancing point and a phase after it. */
  private static final int STEPS_FOR_BYTES = 80;

  private final MdSystemRunner runner;
  private final int steps;

  private ClusterBenchmark(MdSystemRunner runner, int steps) {
    this.runner = runner;
    this.steps = steps;
  }

  public static List<BenchmarkCase> cases(MdBenchmarkOptions options, ChareotLauncher launcher) {
    return MdSystemRunner.of(options, launcher).stream()
        .flatMap(runner -> new ClusterBenchmark(runner, options.steps()).listCases().stream())
        .toList();
  }

  private List<BenchmarkCase> listCases() {
    String name = runner.name();
    return List.of(
        new BenchmarkCase(name + " time, one JVM", "ms/step", () -> msPerStep(ONE_JVM)),
        new BenchmarkCase(name + " time, two JVMs", "ms/step", () -> msPerStep(TWO_JVMS)),
        new BenchmarkCase(
            name + " time, two over one", "ratio", () -> msPerStep(TWO_JVMS) / msPerStep(ONE_JVM)),
        new BenchmarkCase(name + " bytes, topo", "MB/step", () -> megabytes("topo")),
        new BenchmarkCase(name + " bytes, greedy", "MB/step", () -> megabytes("greedy")),
        new BenchmarkCase(
            name + " bytes, topo over greedy",
            "ratio",
            () -> megabytes("topo") / megabytes("greedy")));
  }

  private double msPerStep(List<String> jvms) {
    return runner.report(steps, jvms).required("wallMsPerStep").asDouble();
  }

  private double megabytes(String balancer) {
    List<String> runFlags = new ArrayList<>(TWO_JVMS);
    runFlags.addAll(List.of("--machine", MdBenchmark.TORUS, "--balancer", balancer));
    int length = Math.min(steps, STEPS_FOR_BYTES);
    runFlags.addAll(List.of("--balance-every", Integer.toString(Math.max(1, length / 2))));
    JsonNode phases = runner.report(length, runFlags).required("phases");
    return phases.get(phases.size() - 1).required("bytesBetweenJvms").asDouble() / 1e6;
  }
}
