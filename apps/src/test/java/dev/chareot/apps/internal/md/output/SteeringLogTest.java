package dev.chareot.apps.internal.md.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.internal.md.system.GroupForce;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class SteeringLogTest {
  @Test
  void aLineHasTheCentreAndTheForceInPiconewtons() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    SteeringLog log = new SteeringLog(new PrintStream(bytes, true, StandardCharsets.UTF_8), 10);
    for (int step : new int[] {0, 10}) {
      log.print(step, new GroupForce.Reading(new double[] {1, 2, -3}, new double[] {1, 0, -2}, 7));
    }
    assertThat(bytes.toString(StandardCharsets.UTF_8).lines())
        .containsExactly(
            "SMDTITLE: TS   CURRENT_POSITION         FORCE",
            "SMD  0 1.00000 2.00000 -3.00000 69.4790 0.00000 -138.958",
            "SMD  10 1.00000 2.00000 -3.00000 69.4790 0.00000 -138.958");
  }
}
