package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;

class SplitComputesTest {
  /** The mapping is made in the first cycle, and the patches form new clusters for the second. */
  @Test
  void aMappingStaysBalancedIntoTheNextCycle() {
    Settings settings =
        MdRun.on("torus:4x4x4", 2, "greedy").load(LoadSource.DECLARED).balanceEvery(10).steps(20);

    MdRun run = MdRun.of(settings, MdRun.arguments(null, "vector", List.of("stepsPerCycle=10")));

    assertThat(run.report().phases().get(0).imbalance()).isGreaterThan(2);
    assertThat(run.report().phases().get(1).imbalance()).isLessThan(1.10);
  }
}
