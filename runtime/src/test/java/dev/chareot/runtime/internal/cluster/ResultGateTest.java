package dev.chareot.runtime.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class ResultGateTest {
  private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
  private boolean armed = true;
  private final ResultGate gate =
      new ResultGate(new PrintStream(shown, false, StandardCharsets.UTF_8), () -> armed);
  private final PrintStream program = new PrintStream(gate, true, StandardCharsets.UTF_8);

  private String shown() {
    return shown.toString(StandardCharsets.UTF_8);
  }

  @Test
  void nothingIsHeldWithoutAStandby() {
    armed = false;
    program.print("progress");

    assertThat(shown()).isEqualTo("progress");
  }

  @Test
  void whatFollowsTheLastWaitIsHeldUntilItIsReleased() {
    program.print("progress, ");
    gate.programWaits(true);
    gate.programWaits(false);
    program.print("result");
    gate.programReturned();
    gate.programWaits(true);
    assertThat(shown()).isEqualTo("progress, ");

    gate.release();

    assertThat(shown()).isEqualTo("progress, result");
  }

  @Test
  void theResultOfAnAttemptThatWasLostIsNotShown() {
    program.print("first");
    gate.programReturned();

    gate.attemptBegins();
    program.print("second");
    gate.programWaits(true);

    assertThat(shown()).isEqualTo("second");
  }
}
