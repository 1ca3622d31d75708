package dev.chareot.runtime.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.RunFailedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JoinTimeoutTest {
  private final List<String> warnings = new ArrayList<>();
  private final JoinTimeout waiting = new JoinTimeout(3, warnings::add, () -> {});

  @Test
  void itSaysWhoIsMissingAndGivesUpFiveMinutesAfterTheLastArrival() {
    pass(29, 0);
    assertThat(warnings).isEmpty();
    pass(1, 0);
    assertThat(warnings).singleElement().asString().contains("0 of the 3 JVMs", "in 270 s");
    pass(299, 1);

    assertThatThrownBy(() -> pass(1, 1))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("1 of the 3 JVMs", "5 minutes");
  }

  @Test
  void aJvmThatGoesIsReportedAtOnce() {
    pass(1, 2);
    pass(1, 1);

    assertThat(warnings).singleElement().asString().contains("has gone", "1 of the 3 JVMs");
  }

  private void pass(int seconds, int present) {
    for (long left = Duration.ofSeconds(seconds).dividedBy(JoinTimeout.POLL_PERIOD);
        left > 0;
        left--) {
      waiting.poll(present);
    }
  }
}
