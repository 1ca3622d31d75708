package dev.chareot.runtime.internal.serialization;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WireNamesTest {
  @Test
  void everyAbbreviationStandsForAClassThatExists() throws ClassNotFoundException {
    for (String name : WireNames.ABBREVIATED) {
      assertThat(Class.forName(WireNames.expand(WireNames.shorten(name))).getName())
          .isEqualTo(name);
      assertThat(WireNames.shorten(name)).hasSize(2);
    }
  }

  @Test
  void anyOtherNameOrCodeStaysAsItIs() {
    assertThat(WireNames.shorten("org.example.Cell")).isEqualTo("org.example.Cell");
    assertThat(WireNames.expand("[D")).isEqualTo("[D");
    assertThat(WireNames.expand("/~")).isEqualTo("/~");
  }
}
