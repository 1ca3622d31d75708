package dev.chareot.apps.internal.md.bonded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chareot.apps.internal.md.SharedData;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import dev.chareot.apps.internal.md.system.Simulation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BondedEnergiesSharedTest {
  /** The references have four decimals. */
  private static final double TOLERANCE = 2e-4;

  @ParameterizedTest
  @ValueSource(strings = {"dhfr/cutoff", "dhfr/vacuum", "ala3/cutoff", "tripeptide/vacuum"})
  void bondedEnergiesMatchTheReference(String name) throws IOException {
    List<String> warnings = new ArrayList<>();
    Simulation simulation =
        SimulationLoader.load(
            SharedData.md(name + ".namd"), List.of(), OptionalInt.empty(), 1, warnings::add);
    JsonNode reference = new ObjectMapper().readTree(SharedData.md(name + ".json").toFile());

    PotentialEnergies energies = BondedReference.of(simulation).energies();

    for (String term : List.of("bond", "angle", "dihedral", "improper")) {
      assertThat(energies.get(EnergyTerm.valueOf(term.toUpperCase(Locale.ROOT))))
          .as(term)
          .isCloseTo(reference.get(term).asDouble(), within(TOLERANCE));
    }
    assertThat(warnings).isEmpty();
  }
}
