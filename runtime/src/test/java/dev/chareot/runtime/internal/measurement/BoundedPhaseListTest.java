package dev.chareot.runtime.internal.measurement;

import static dev.chareot.runtime.internal.measurement.BoundedPhaseList.MAX_PHASES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.chareot.machine.Prediction;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.internal.timeline.PendingPrediction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BoundedPhaseListTest {
  private final List<String> warnings = new ArrayList<>();
  private final List<Phase> added = new ArrayList<>();

  private List<Phase> keptOf(int count) {
    BoundedPhaseList list = new BoundedPhaseList(warnings::add);
    int step = 0;
    for (int number = 0; number < count; number++) {
      int steps = 1 + number % 3;
      PendingPrediction predicted = new PendingPrediction();
      predicted.set(new Prediction(number % 5, number % 5, 0, 0, 2, 0));
      MeasuredPhase phase =
          new MeasuredPhase(
              step, steps, 1, number % 7, 1, 1, 1, 1, 1, number % 4, 8, 1, 1, predicted);
      list.add(phase);
      added.add(phase);
      step += steps;
    }
    return list.toList();
  }

  @Test
  void upToTheLimitEveryPhaseIsKept() {
    assertThat(keptOf(MAX_PHASES)).isEqualTo(added);
    assertThat(warnings).isEmpty();
  }

  @Test
  void pastTheLimitOlderPhasesAreJoinedWithNoStepOrTotalLost() {
    List<Phase> kept = keptOf(2 * MAX_PHASES);

    assertThat(kept.size()).isLessThanOrEqualTo(MAX_PHASES);
    assertThat(kept.get(0)).isEqualTo(added.get(0));
    assertThat(latest(kept)).isEqualTo(latest(added));
    assertThat(IntStream.range(1, kept.size()))
        .allMatch(at -> kept.get(at).step() == kept.get(at - 1).step() + kept.get(at - 1).steps());
    assertSameTotal(kept, Phase::migrations);
    assertSameTotal(kept, phase -> phase.hopBytes() * phase.steps());
    assertSameTotal(kept, phase -> phase.prediction().orElseThrow().stepMs() * phase.steps());
    assertSameTotal(kept, phase -> phase.prediction().orElseThrow().moveMs());
    assertThat(warnings).hasSize(1);
  }

  private static List<Phase> latest(List<Phase> phases) {
    return phases.subList(phases.size() - MAX_PHASES / 2, phases.size());
  }

  private void assertSameTotal(List<Phase> kept, ToDoubleFunction<Phase> figure) {
    assertThat(kept.stream().mapToDouble(figure).sum())
        .isCloseTo(added.stream().mapToDouble(figure).sum(), withinPercentage(1e-7));
  }
}
