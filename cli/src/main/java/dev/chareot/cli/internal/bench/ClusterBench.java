package dev.chareot.cli.internal.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** Molecular dynamics on two JVMs: what the second costs, and what a mapping saves between them. */
final class ClusterBench {
  private static final List<String> ONE_JVM = List.of("--workers", "2");
  private static final List<String> TWO_JVMS = List.of("--jvms", "2", "--workers", "1");

  /** Bytes need no warm JVM: one balancing point and a phase after it. */
  private static final int STEPS_FOR_BYTES = 80;

  private final MdRuns runs;
  private final int steps;

  private ClusterBench(MdRuns runs, int steps) {
    this.runs = runs;
    this.steps = steps;
  }

  static List<BenchCase> cases(MdFlags flags) {
    return MdRuns.of(flags).stream()
        .flatMap(runs -> new ClusterBench(runs, flags.steps).figures().stream())
        .toList();
  }

  private List<BenchCase> figures() {
    String name = runs.name();
    return List.of(
        new BenchCase(name + " time, one JVM", "ms/step", () -> msPerStep(ONE_JVM)),
        new BenchCase(name + " time, two JVMs", "ms/step", () -> msPerStep(TWO_JVMS)),
        new BenchCase(
            name + " time, two over one", "ratio", () -> msPerStep(TWO_JVMS) / msPerStep(ONE_JVM)),
        new BenchCase(name + " bytes, topo", "MB/step", () -> megabytes("topo")),
        new BenchCase(name + " bytes, greedy", "MB/step", () -> megabytes("greedy")),
        new BenchCase(
            name + " bytes, topo over greedy",
            "ratio",
            () -> megabytes("topo") / megabytes("greedy")));
  }

  private double msPerStep(List<String> jvms) {
    return runs.report(steps, jvms).required("wallMsPerStep").asDouble();
  }

  private double megabytes(String balancer) {
    List<String> options = new ArrayList<>(TWO_JVMS);
    options.addAll(List.of("--machine", MdBench.TORUS, "--balancer", balancer));
    int length = Math.min(steps, STEPS_FOR_BYTES);
    options.addAll(List.of("--balance-every", Integer.toString(Math.max(1, length / 2))));
    JsonNode phases = runs.report(length, options).required("phases");
    return phases.get(phases.size() - 1).required("bytesBetweenJvms").asDouble() / 1e6;
  }
}
