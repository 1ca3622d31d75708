package dev.chareot.apps.internal.md.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.pme.EwaldErfTable;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RationalFitTest {
  /** The last two tolerances make the erf term almost zero, and zero. */
  @ParameterizedTest
  @CsvSource({
    "9, 1e-6, 2e-6",
    "12, 1e-6, 2e-6",
    "12, 1e-4, 1e-6",
    "8, 1e-9, 6e-6",
    "30, 1e-14, 1e-5",
    "10, 0.099, 1e-6",
    "10, 0.5, 1e-6"
  })
  void theFitFollowsTheEwaldForceWithNoPole(double cutoff, double tolerance, double error) {
    EwaldErfTable erfTable = new EwaldErfTable(cutoff, tolerance);

    RationalFit fit =
        RationalFit.fit(x -> erfTable.repulsion(x * cutoff * cutoff), PairFactors.FORCE_TERMS);

    double allowed = error * erfTable.repulsion(0) + 1e-15;
    for (double x = 0; x <= 1; x += 0x1p-9) {
      assertThat(fit.monicOver(7).at(7 * x))
          .isCloseTo(erfTable.repulsion(x * cutoff * cutoff), within(allowed));
    }
    assertThat(Arrays.stream(fit.denominator()).filter(term -> term < 0).sum()).isGreaterThan(-0.5);
  }

  @Property(seed = "1", tries = 60)
  void theFitFollowsTheEwaldEnergyAtAnyTolerance(
      @ForAll @IntRange(min = 30, max = 1400) int hundredthsOfDigits) {
    double tolerance = Math.pow(10, -hundredthsOfDigits / 100.0);
    EwaldErfTable erfTable = new EwaldErfTable(10, tolerance);

    RationalFit fit = RationalFit.fit(x -> erfTable.energy(100 * x), PairFactors.ENERGY_TERMS);

    double allowed = (tolerance < 1e-6 ? 1e-6 : 1e-8) * erfTable.energy(0) + 1e-15;
    for (double x = 0; x <= 1; x += 0x1p-9) {
      assertThat(fit.monicOver(7).at(7 * x)).isCloseTo(erfTable.energy(100 * x), within(allowed));
    }
  }
}
