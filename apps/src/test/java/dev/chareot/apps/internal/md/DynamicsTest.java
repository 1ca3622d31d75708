package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.nonbonded.KernelSelector;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.SystemState;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.Settings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DynamicsTest {
  /** A cell of eight patches, whose faces run through the molecule. */
  private static final List<String> IN_A_CELL =
      List.of("cellBasisVector1=26 0 0", "cellBasisVector2=0 26 0", "cellBasisVector3=0 0 26");

  private static MdRun sample(Settings settings, List<String> overrides) {
    return MdRun.of(settings, MdRun.arguments(MdRun.sample(), "vector", overrides));
  }

  @ParameterizedTest
  @MethodSource(Runs.WAYS)
  void theTrajectoryIsTheSameToTheLastBitUnderAnyMapping(Settings settings) {
    MdRun alone = sample(MdRun.on("torus:1", 1, "none").steps(60), IN_A_CELL);

    MdRun spread = sample(settings.steps(60), IN_A_CELL);

    assertThat(spread.report().result().patches()).isEqualTo(8);
    assertThat(spread.report().steps()).isEqualTo(60);
    assertThat(spread.energies()).hasSize(7).isEqualTo(alone.energies());
  }

  @Test
  void aMoleculeThatFliesThroughPatchesAndTheCellsFacesBehavesAsOneAtRest() {
    Simulation atRest =
        SimulationLoader.load(MdRun.sample(), IN_A_CELL, OptionalInt.of(400), 1, warning -> {});
    double[] flying = atRest.velocities().clone();
    // A drift that crosses two patches in the 200 fs of the run.
    Arrays.setAll(flying, i -> flying[i] + (i % 3 == 1 ? -0.07 : 0.1));
    Simulation inFlight =
        new Simulation(
            atRest.system(),
            atRest.nonbonded(),
            atRest.dynamics(),
            new SystemState(0, atRest.positions(), flying, atRest.system().cell(), new double[3]),
            atRest.stages(),
            atRest.schedule());

    List<StepEnergies> expected = energiesOf(atRest);
    List<StepEnergies> found = energiesOf(inFlight);

    assertThat(found).hasSize(41);
    for (int line = 0; line < found.size(); line++) {
      assertThat(found.get(line).potential())
          .isCloseTo(expected.get(line).potential(), within(0.01));
    }
  }

  private static List<StepEnergies> energiesOf(Simulation simulation) {
    return Runs.run(
            MdRun.on("torus:2x2", 2, "random"),
            job -> MolecularDynamics.simulate(job, simulation, null, null))
        .result()
        .energies();
  }

  @Test
  void halvingTheTimestepQuartersTheWobbleOfTheTotalEnergy() {
    Settings settings = MdRun.on("torus:1", 1, "none");

    double coarse = sample(settings.steps(200), List.of("outputEnergies=1")).energyRangeFrom(0);
    double fine =
        sample(settings.steps(400), List.of("outputEnergies=2", "timestep=0.25"))
            .energyRangeFrom(0);

    assertThat(coarse / fine).isBetween(3.5, 4.5);
  }

  @Test
  void theLogHasNamdsColumnsAndCountsFromTheFirstTimestep() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Settings settings =
        new Settings()
            .seed(1)
            .steps(125)
            .out(new PrintStream(printed, true, StandardCharsets.UTF_8));
    StepEnergies first;
    try (Chareot chareot = Chareot.start(settings)) {
      String[] arguments = {MdRun.sample().toString(), "--set", "firsttimestep=103"};
      first = chareot.run(new MolecularDynamics(), arguments).result().energies().get(0);
    }

    List<String[]> lines =
        printed
            .toString(StandardCharsets.UTF_8)
            .lines()
            .filter(line -> line.startsWith("E"))
            .map(line -> line.split(" +"))
            .toList();
    assertThat(lines.stream().map(fields -> fields[1]))
        .containsExactly("TS", "103", "110", "120", "125");
    assertThat(lines.get(0)[11]).isEqualTo("TOTAL");
    assertThat(Double.parseDouble(lines.get(1)[11])).isCloseTo(first.total(), within(1e-4));
    assertThat(first.temperature())
        .isCloseTo(2 * first.kinetic() / (0.001987191 * (3 * 39 - 3)), within(1e-6));
  }

  @Test
  void thePistonsLimitHoldsForEachSideAlone() {
    assertThat(stretchedBy("0.015").energies().get(1).volume())
        .isCloseTo(24 * 24 * 24 * Math.exp(0.045), within(1.0));
    assertThatThrownBy(() -> stretchedBy("0.025")).hasMessageContaining("the cell too fast");
  }

  /** One step, under a piston that is too heavy to change its strain rate. */
  private static MdRun stretchedBy(String strain) {
    return sample(
        new Settings().steps(1),
        List.of(
            "cellBasisVector1=24 0 0",
            "cellBasisVector2=0 24 0",
            "cellBasisVector3=0 0 24",
            "timestep=1",
            "strainRate=" + String.join(" ", strain, strain, strain),
            "langevinPiston=on",
            "langevinPistonTarget=1",
            "langevinPistonPeriod=1e9",
            "langevinPistonDecay=1e9",
            "langevinPistonTemp=300"));
  }

  @Test
  void aTimestepThatIsTooLongIsReportedAsABlowUp() {
    assertThatThrownBy(() -> sample(new Settings().steps(500), List.of("timestep=8")))
        .isInstanceOf(RunFailedException.class)
        .hasMessageMatching("the simulation blew up at step \\d+: atom \\d+ is moving too fast.*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"scalar", "vector"})
  void atomsInOnePlaceAreReportedAtOnce(String kernel) {
    Simulation broken =
        SimulationLoader.load(MdRun.sample(), List.of(), OptionalInt.of(0), 1, warning -> {});
    System.arraycopy(broken.positions(), 0, broken.positions(), 3 * 38, 3);
    KernelSelector.Kind kind = KernelSelector.Kind.valueOf(kernel.toUpperCase(Locale.ROOT));

    assertThatThrownBy(
            () ->
                Runs.run(
                    new Settings(), job -> MolecularDynamics.simulate(job, broken, kind, null)))
        .hasMessageStartingWith("the simulation blew up at step 0: a force or an energy is huge");
  }

  @Test
  void anAtomThatOutrunsTheMarginStopsTheRun() {
    Simulation fast =
        SimulationLoader.load(MdRun.sample(), IN_A_CELL, OptionalInt.of(100), 1, warning -> {});
    Arrays.fill(fast.velocities(), 1);

    assertThatThrownBy(() -> energiesOf(fast)).hasMessageContaining("could lose interactions");
  }

  @Test
  void aBondLongerThanAPatchIsNotLostInSilence() {
    Simulation torn =
        SimulationLoader.load(MdRun.sample(), List.of(), OptionalInt.of(0), 1, warning -> {});
    int[] leader = torn.system().groupLeader();
    IntStream.range(0, leader.length)
        .filter(atom -> leader[atom] == leader[0])
        .forEach(atom -> torn.positions()[3 * atom] += 60);

    assertThatThrownBy(() -> energiesOf(torn)).hasMessageContaining("more than a patch apart");
  }
}
