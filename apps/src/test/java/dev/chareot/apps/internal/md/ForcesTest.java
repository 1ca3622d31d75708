package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.bonded.BondedReference;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.nonbonded.KernelSelector;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForcesTest {
  /**
   * Cells run from one patch that meets its own images to many, with faces through the molecule.
   */
  @Property(tries = 40, seed = "20")
  void anyCutIntoPatchesGivesTheForcesOfASumOverAllPairs(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> overrides = randomPhysics(random);
    String machine = List.of("torus:1", "torus:3x2", "torus:8x8x8").get(random.nextInt(3));
    Simulation simulation =
        SimulationLoader.load(MdRun.sample(), overrides, OptionalInt.of(0), 1, warning -> {});
    AllPairsReference expected = new AllPairsReference(simulation);

    for (String kernel : List.of("scalar", "vector")) {
      MdRun run =
          MdRun.of(
              MdRun.on(machine, 2, "none").steps(0).chaos(seed),
              MdRun.arguments(MdRun.sample(), kernel, overrides));

      StepEnergies found = run.energies().get(0);
      // Single precision leaves about 1e-6 of each pair; a twelfth power makes that 1e-5.
      double tolerance = kernel.equals("scalar") ? 1e-6 : 3e-5;
      assertThat(run.forceError(expected.forces))
          .as("%s %s", kernel, overrides)
          .isLessThan(tolerance);
      assertThat(found.elect()).isCloseTo(expected.elect, within(1e-3));
      assertThat(found.vdw())
          .isCloseTo(expected.vdw, within(1e-3 + tolerance * Math.abs(expected.vdw)));
      assertThat(found.bond() + found.angle() + found.dihedral() + found.improper())
          .isCloseTo(BondedReference.of(simulation).total(), within(1e-3));
    }
  }

  /** The cells are cut into one patch and into several, and one of them is left-handed. */
  @ParameterizedTest
  @CsvSource({
    "17 0 0, torus:1, 4, 2e-3",
    "27 1 0, torus:3x2, 6, 1e-4",
    "-27 1 0, torus:8x8x4, 8, 3e-5"
  })
  void pmeGivesEwaldsSum(String firstSide, String machine, int order, double tolerance) {
    SampleSimulation sample =
        SampleSimulation.of(
            SampleSimulation.SKEWED_CELL.subList(1, 4),
            "cellBasisVector1=" + firstSide,
            List.of(
                "PME=yes", "PMEGridSpacing=0.6", "PMETolerance=1e-7", "PMEInterpOrder=" + order),
            List.of("1-4scaling=0.4", "dielectric=2"));
    sample.system().atoms().charge()[38] += 1.5;
    AllPairsReference expected = new AllPairsReference(sample.simulation());
    double[] bonded = BondedReference.of(sample.simulation()).forces();
    double[] unbonded = new double[bonded.length];
    Arrays.setAll(unbonded, i -> expected.forces[i] - bonded[i]);
    SampleSimulation alone =
        sample.with(List.of(), sample.system().cell(), ExternalConstraints.none());

    for (KernelSelector.Kind kernel : KernelSelector.Kind.values()) {
      SampleSimulation.Result found =
          alone.run(
              MdRun.on(machine, 2, "none").chaos(order),
              kernel,
              new ScriptStage.Run(0, SampleSimulation.PLAIN));

      assertThat(MdRun.error(found.firstForces().get(0), unbonded)).isLessThan(tolerance);
      assertThat(found.first().elect()).isCloseTo(expected.elect, within(100 * tolerance));
    }
  }

  private static List<String> randomPhysics(SplittableRandom random) {
    double cutoff = random.nextBoolean() ? 8 : 13;
    List<String> overrides = new ArrayList<>();
    overrides.add("cutoff=" + cutoff);
    overrides.add("pairlistdist=" + (cutoff + random.nextInt(3)));
    overrides.add("switching=" + (random.nextInt(4) == 0 ? "off" : "on"));
    if (overrides.contains("switching=on") && random.nextBoolean()) {
      overrides.add("vdwForceSwitching=on");
    }
    overrides.add("dielectric=" + random.nextInt(1, 3));
    overrides.add("1-4scaling=" + (random.nextBoolean() ? 1 : 0.4));
    int periodicAxes = Math.min(3, random.nextInt(6));
    boolean skewed = random.nextBoolean();
    for (int axis = 0; axis < periodicAxes; axis++) {
      String[] side =
          random
              .doubles(3, -3, 3)
              .mapToObj(lean -> skewed ? "" + lean : "0")
              .toArray(String[]::new);
      side[axis] =
          Double.toString(random.nextDouble(skewed ? 20 : 16, random.nextBoolean() ? 24 : 55));
      overrides.add("cellBasisVector" + (axis + 1) + "=" + String.join(" ", side));
    }
    if (periodicAxes > 0) {
      overrides.add(
          "cellOrigin="
              + random
                  .doubles(3, -30, 30)
                  .mapToObj(Double::toString)
                  .collect(Collectors.joining(" ")));
    }
    return overrides;
  }

  @Test
  void theVectorKernelFollowsTheScalarOneWhileHotAtomsOutrunItsLists() {
    List<String> hot =
        List.of(
            "temperature=1500", "cutoff=8", "switchdist=6", "pairlistdist=8", "outputEnergies=10");

    MdRun scalar =
        MdRun.of(MdRun.on("torus:2", 2, "none").steps(30), MdRun.arguments(null, "scalar", hot));
    MdRun vector =
        MdRun.of(MdRun.on("torus:2", 2, "none").steps(30), MdRun.arguments(null, "vector", hot));

    assertThat(vector.report().result().kernel()).isEqualTo("vector");
    assertThat(vector.forceError(scalar.forces())).isLessThan(1e-5);
    assertThat(vector.energies()).hasSize(4);
    for (int line = 0; line < 4; line++) {
      StepEnergies expected = scalar.energies().get(line);
      assertThat(vector.energies().get(line).elect()).isCloseTo(expected.elect(), within(0.05));
      assertThat(vector.energies().get(line).kinetic()).isCloseTo(expected.kinetic(), within(0.05));
    }
  }
}
