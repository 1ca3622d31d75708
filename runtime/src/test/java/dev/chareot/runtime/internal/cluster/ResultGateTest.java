package dev.chareot.runtime.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.RunFailedException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource({"0, ''", "1, ''", "2, 'a b '", "9, 'a b '"})
  void eachLineIsShownOnceWhateverAnAttemptRepeats(int repeated, String beforeTheClaim) {
    List<String> lines = List.of("a\n", "b\n");
    lines.forEach(program::print);
    gate.programReturned();

    gate.attemptBegins(repeated);
    lines.stream().skip(Math.max(0, 2 - repeated)).forEach(program::print);
    gate.programWaits(true);

    assertThat(shown().replace('\n', ' ')).isEqualTo(beforeTheClaim);
    gate.releaseAfter(() -> {});
    assertThat(shown()).isEqualTo("a\nb\n");
  }

  @Test
  void aResultWhoseClaimFailsIsNeverShown() {
    program.print("result");

    assertThatThrownBy(
            () ->
                gate.releaseAfter(
                    () -> {
                      throw new RunFailedException("deposed", null);
                    }))
        .hasMessage("deposed");
    gate.release();

    assertThat(shown()).isEmpty();
  }
}
