package dev.chareot.benchmarks.internal.balancing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.chareot.benchmarks.PairedGroup;
import dev.chareot.benchmarks.PairedResult;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InterleavedRoundsTest {
  private final List<String> order = new ArrayList<>();

  /** A run whose time is its place among all the runs made. */
  private TimedRun run(String name) {
    return scope -> {
      order.add(name);
      return new TimedRun.Outcome(order.size(), JsonNodeFactory.instance.objectNode());
    };
  }

  @Test
  void roundsAlternateAndShareTheBaseline() {
    TimedRun baseline = run("base");
    List<PairedCase> cases =
        List.of(
            new PairedCase("first", RunMetric.WHOLE_PROCESS, run("a"), baseline, null),
            new PairedCase("second", RunMetric.WHOLE_PROCESS, run("b"), baseline, null));

    List<PairedResult> results = InterleavedRounds.measure(cases, 3);

    assertThat(order).containsExactly("base", "a", "b", "b", "a", "base", "base", "a", "b");
    assertThat(results.get(0).samples()).containsExactly(2.0, 5.0, 8.0);
    assertThat(results.get(1).samples()).containsExactly(3.0, 4.0, 9.0);
    assertThat(results)
        .allSatisfy(result -> assertThat(result.baseline()).containsExactly(1.0, 6.0, 7.0));
  }

  @Test
  void onlyTheRunsOfChosenCasesAreMade() {
    CaseGroup group = new CaseGroup("group", "", "p: wanted");
    group.add("other", RunMetric.WHOLE_PROCESS, run("a"), run("b"), null);
    group.add("wanted", RunMetric.WHOLE_PROCESS, run("c"), null, null);
    group.skip("absent", "no data");

    PairedGroup chosen = group.inRounds(1);

    assertThat(chosen.skipped()).isEmpty();
    assertThat(chosen.measure().get())
        .extracting(PairedResult::name)
        .containsExactly("group: wanted");
    assertThat(order).containsExactly("c");
  }
}
