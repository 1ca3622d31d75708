package dev.chareot.benchmarks.internal.balancing;

import dev.chareot.benchmarks.BenchmarkTarget;
import dev.chareot.benchmarks.PairedGroup;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects the cases of one group, and keeps those whose names hold the text that the user gave. A
 * name starts with the group's.
 */
final class CaseGroup {
  private final String name;
  private final String description;
  private final String only;
  private final List<PairedCase> cases = new ArrayList<>();
  private final List<PairedGroup.Skipped> skipped = new ArrayList<>();

  CaseGroup(String name, String description, String only) {
    this.name = name;
    this.description = description;
    this.only = only;
  }

  String name() {
    return name;
  }

  void add(
      String label,
      RunMetric metric,
      TimedRun run,
      @Nullable TimedRun baseline,
      @Nullable BenchmarkTarget target) {
    if (nameOf(label).contains(only)) {
      cases.add(new PairedCase(nameOf(label), metric, run, baseline, target));
    }
  }

  void skip(String label, String reason) {
    if (nameOf(label).contains(only)) {
      skipped.add(new PairedGroup.Skipped(nameOf(label), reason));
    }
  }

  private String nameOf(String label) {
    return name + ": " + label;
  }

  boolean isEmpty() {
    return cases.isEmpty() && skipped.isEmpty();
  }

  PairedGroup inRounds(int rounds) {
    return new PairedGroup(
        name, description, List.copyOf(skipped), () -> InterleavedRounds.measure(cases, rounds));
  }
}
