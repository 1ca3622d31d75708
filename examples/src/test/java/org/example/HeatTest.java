package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Settings;
import dev.chareot.testkit.ChaosTest;

class HeatTest {
  /** Until the cold reaches the middle of the hot segment's 16 points, which takes 8 steps. */
  private static final double UNTOUCHED = 100;

  /** After 8 steps, one of the 3^8 walks from the middle has left the segment. */
  private static final double AFTER_8_STEPS = UNTOUCHED * (1 - 1.0 / 6561);

  @ChaosTest(seeds = 5, workers = 8)
  void survivesBalancing(Settings settings) {
    settings.machine(Machine.parse("torus:4x4", 1)).steps(8).balanceEvery(3);
    try (Chareot chareot = Chareot.start(settings)) {
      assertEquals(AFTER_8_STEPS, chareot.run(new Heat()).result(), 1e-9);
    }
  }
}
