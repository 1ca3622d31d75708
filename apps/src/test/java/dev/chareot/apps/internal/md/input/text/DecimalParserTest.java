package dev.chareot.apps.internal.md.input.text;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalParserTest {
  @Property(seed = "1")
  void plainNumbersParseToTheSameBitsAsInTheJdk(@ForAll int whole, @ForAll int fraction) {
    String word = whole + "." + Integer.toUnsignedString(fraction);

    assertThat(DecimalParser.parse(word)).isEqualTo(Double.parseDouble(word));
  }

  @ParameterizedTest
  @CsvSource({"5., 5", "-.5, -0.5", "+2, 2", "-0.3E-02, -0.003", "1.5d2, 150"})
  void theFormsOfCAndFortranAreRead(String word, double expected) {
    assertThat(DecimalParser.parse(word)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", ".", "1.2.3", "1,5", "1f", "1d", "0x1p3", "NaN", "Infinity"})
  void anythingElseIsNoNumber(String word) {
    assertThat(DecimalParser.parse(word)).isNaN();
  }
}
