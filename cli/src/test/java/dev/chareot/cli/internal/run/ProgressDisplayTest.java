package dev.chareot.cli.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressDisplayTest {
  private static final String ERASE = "\r\033[K";

  private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
  private final PrintStream screen = new PrintStream(shown, true, StandardCharsets.UTF_8);
  private final AtomicLong nanos = new AtomicLong();

  @Test
  void aLogGetsAPlainLineNowAndThen() {
    try (ProgressDisplay display = new ProgressDisplay(screen, false, nanos::get)) {
      display.stepsPlanned(10);
      IntStream.rangeClosed(1, 5).forEach(step -> reachAfterASecond(display, step));
    }

    assertThat(text().lines())
        .containsExactly(
            "step 2 of 10 (20%), 2 s, about 8 s left", "step 4 of 10 (40%), 4 s, about 6 s left");
  }

  @Test
  void aTerminalsLineIsRewrittenAndErasedAtTheEnd() {
    try (ProgressDisplay display = new ProgressDisplay(screen, true, nanos::get)) {
      reachAfterASecond(display, 1);
      reachAfterASecond(display, 2);
    }

    assertThat(text()).isEqualTo(ERASE + "step 1, 1 s" + ERASE + "step 2, 2 s" + ERASE);
  }

  @Test
  void resultsAndWarningsNeverLandOnTheProgressLine() {
    try (ProgressDisplay display = new ProgressDisplay(screen, true, nanos::get)) {
      reachAfterASecond(display, 1);
      display.sharing(screen).println("result");
      reachAfterASecond(display, 2);
      display.warning("careful");
    }

    assertThat(text()).contains("1 s" + ERASE + "result", "2 s" + ERASE + "warning: careful");
  }

  private void reachAfterASecond(ProgressDisplay display, int step) {
    nanos.addAndGet(Duration.ofSeconds(1).toNanos());
    display.stepReached(step);
  }

  private String text() {
    return shown.toString(StandardCharsets.UTF_8);
  }
}
