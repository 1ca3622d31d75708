package dev.chareot.benchmarks.internal.balancing;

import static java.util.Objects.requireNonNull;

import dev.chareot.benchmarks.PairedResult;
import dev.chareot.benchmarks.internal.process.ProcessScope;
import dev.chareot.runtime.RunFailedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Measures cases in rounds. A round makes each distinct run once, and every second round goes
 * backwards, so that a host that slowly gains or loses speed favours no run.
 */
final class InterleavedRounds {
  private final Map<TimedRun, List<TimedRun.Outcome>> outcomes = new LinkedHashMap<>();

  private InterleavedRounds(List<PairedCase> cases) {
    cases.stream()
        .flatMap(each -> Stream.concat(Stream.ofNullable(each.baseline()), Stream.of(each.run())))
        .forEach(run -> outcomes.putIfAbsent(run, new ArrayList<>()));
  }

  static List<PairedResult> measure(List<PairedCase> cases, int rounds) {
    InterleavedRounds interleaved = new InterleavedRounds(cases);
    interleaved.run(rounds);
    return cases.stream().map(interleaved::resultOf).toList();
  }

  private void run(int rounds) {
    List<TimedRun> order = new ArrayList<>(outcomes.keySet());
    for (int round = 0; round < rounds; round++) {
      for (TimedRun run : order) {
        requireNonNull(outcomes.get(run)).add(execute(run));
      }
      Collections.reverse(order);
    }
  }

  private static TimedRun.Outcome execute(TimedRun run) {
    try (ProcessScope scope = ProcessScope.open()) {
      return run.execute(scope);
    } catch (IOException failed) {
      throw new RunFailedException("a run gave no result: " + failed.getMessage(), null);
    }
  }

  private PairedResult resultOf(PairedCase each) {
    RunMetric metric = each.metric();
    TimedRun baseline = each.baseline();
    return new PairedResult(
        each.name(),
        metric.unit(),
        samples(each.run(), metric),
        baseline == null ? List.of() : samples(baseline, metric),
        each.target());
  }

  private List<Double> samples(TimedRun run, RunMetric metric) {
    return requireNonNull(outcomes.get(run)).stream().map(metric::of).toList();
  }
}
