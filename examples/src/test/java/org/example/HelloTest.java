package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chareot.runtime.Chareot;
import dev.chareot.testkit.ChaosTest;

class HelloTest {
  @ChaosTest(seeds = 5)
  void everyChareGreets(Chareot chareot) {
    assertEquals(8, chareot.run(new Hello()).result());
  }
}
