package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.chareot.apps.internal.BareFollower;
import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.VectorMath;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs of the sample with forces that a configuration adds to the force field's. */
class AppliedForcesTest {
  private static final List<String> CELL =
      List.of(
          "cellBasisVector1=45 0 0",
          "cellBasisVector2=0 24 0",
          "cellBasisVector3=0 0 24",
          "cellOrigin=22 1 2");

  /** The first atom's place, which is outside the cell. */
  private static final double[] FIRST = {-3.545, 0.987, 0.241};

  @TempDir Path folder;

  @BeforeEach
  void writeTheInputs() throws IOException {
    MdRun.copySampleTo(folder);
    Files.writeString(
        folder.resolve("extra.txt"),
        """
        bond 0 15 2 4
        wall 4 19 3 1 2
        wall 6 28 3 7 9
        angle 0 8 19 5 70
        dihedral 0 6 11 15 4 100
        dihedral 5 6 8 12 3 2 35
        improper 0 4 8 22 2 40
        improper 7 4 8 13 1.5 3 -50
        """);
    String unmarked =
        Files.readString(folder.resolve("sample.pdb")).replace("  1.00  0.00", "  0.00  0.00");
    Files.writeString(
        folder.resolve("pulled.pdb"),
        unmarked.replace("0.241  0.00", "0.241  1.00").replace("0.414  0.00", "0.414  1.00"));
    Files.writeString(
        folder.resolve("force.pdb"),
        unmarked.replace("  -3.545   0.987   0.241  0.00", "   4.000  -2.000   1.000  0.50"));
  }

  @Test
  void aConstantForceActsAtTheUnwrappedPositionAndLogsNoEnergy() {
    MdRun plain = run("numsteps=0", "temperature=0", "timestep=1e-4");
    MdRun pushed =
        run(
            "numsteps=0",
            "temperature=0",
            "timestep=1e-4",
            "constantForce=on",
            "consForceFile=force.pdb",
            "consForceScaling=3");
    double[] expected = plain.forces().clone();
    VectorMath.add(expected, 0, 1, 6, -3, 1.5);
    assertThat(pushed.forces()).containsExactly(expected, within(1e-5));
    StepEnergies before = plain.energies().get(0);
    StepEnergies after = pushed.energies().get(0);
    assertThat(after.potential()).isEqualTo(before.potential());
    double virial = 6 * (FIRST[0] - 22) - 3 * (FIRST[1] - 1) + 1.5 * (FIRST[2] - 2);
    assertThat(after.pressure() - before.pressure())
        .isCloseTo(PhysicalConstants.BAR * virial / (3 * after.volume()), within(1e-3));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anElectricFieldActsOnEachChargeAndCountsInThePressureUnlessNormalized(boolean normalized) {
    MdRun plain = run("numsteps=50", "firsttimestep=50", "temperature=0", "timestep=1e-4");
    MdRun driven =
        run(
            "numsteps=50",
            "firsttimestep=50",
            "temperature=0",
            "timestep=1e-4",
            "eFieldOn=yes",
            "eFieldNormalized=" + normalized,
            normalized ? "eField=90 -96 144" : "eField=2 -4 6",
            "eFieldFreq=50000",
            "eFieldPhase=30");
    // A quarter of a turn has passed, and the cosine of 90° - 30° is a half.
    double[] field = {1, -2, 3};
    Simulation sample =
        SimulationLoader.load(
            folder.resolve("sample.namd"), CELL, OptionalInt.empty(), 1, any -> {});
    double[] expected = plain.forces().clone();
    double work = 0;
    for (int at = 0; at < expected.length; at++) {
      double force = sample.system().atoms().charge()[at / 3] * field[at % 3];
      expected[at] += force;
      work += force * (sample.positions()[at] - sample.system().cell().origin()[at % 3]);
    }
    assertThat(driven.forces()).containsExactly(expected, within(1e-5));
    StepEnergies before = plain.energies().get(0);
    StepEnergies after = driven.energies().get(0);
    assertThat(Math.abs(work)).isGreaterThan(0.5);
    assertThat(after.misc()).isCloseTo(-work, within(1e-9));
    assertThat(after.potential() - before.potential()).isCloseTo(-work, within(1e-9));
    assertThat(after.pressure() - before.pressure())
        .isCloseTo(
            normalized ? 0 : PhysicalConstants.BAR * work / (3 * after.volume()), within(1e-3));
  }

  @Test
  void aSteadyFieldConservesEnergyAndALaterStageMayReverseIt() throws IOException {
    Files.writeString(
        folder.resolve("sample.namd"),
        "eFieldOn yes\neField 9 0 0\nrun 40\neField -9 0 0\nrun 0\n",
        StandardOpenOption.APPEND);

    List<StepEnergies> lines = run("outputEnergies=1", "timestep=0.25").energies();

    StepEnergies first = lines.get(0);
    StepEnergies late = lines.get(39);
    assertThat(late.total())
        .isCloseTo(first.total(), within(0.1 * Math.abs(late.misc() - first.misc())));
    assertThat(lines.get(40).misc()).isCloseTo(-late.misc(), withinPercentage(5));
  }

  @Test
  void steeringPullsTheCentreOfMassTowardsAPointThatMovesWithTheStep() throws IOException {
    Path pulled = folder.resolve("pulled.pdb");
    Files.writeString(
        pulled, Files.readString(pulled).replace("-3.545", "-1.545").replace("-4.394", "-2.394"));
    MdRun plain = run("numsteps=0", "temperature=0", "timestep=1e-4");
    MdRun steered =
        run(steering("numsteps=0", "temperature=0", "timestep=1e-4", "firsttimestep=300"));
    // The point is 2 Å along x, and by now 3 Å along z, from the centre of a carbon and a hydrogen.
    double carbon = 12.011 / (12.011 + 1.008);
    double[] expected = plain.forces().clone();
    VectorMath.add(expected, 0, carbon, 5 * 2, 0, 7 * 3);
    VectorMath.add(expected, 3, 1 - carbon, 5 * 2, 0, 7 * 3);
    assertThat(steered.forces()).containsExactly(expected, within(1e-5));
    StepEnergies before = plain.energies().get(0);
    StepEnergies after = steered.energies().get(0);
    assertThat(after.misc()).isCloseTo(0.5 * 5 * 4 + 0.5 * 7 * 9, within(1e-9));
    assertThat(after.potential() - before.potential()).isCloseTo(after.misc(), within(1e-9));
    double x = carbon * FIRST[0] + (1 - carbon) * -4.394;
    double z = carbon * FIRST[2] + (1 - carbon) * 0.414;
    double virial = 10 * (x - 22) + 21 * (z - 2);
    assertThat(after.pressure() - before.pressure())
        .isCloseTo(PhysicalConstants.BAR * virial / (3 * after.volume()), within(1e-3));
  }

  @ParameterizedTest
  @CsvSource({
    "on, 0.491382, 11.29276, 18.26104, -32.22448",
    "off, 0.669023, 11.24557, 17.92929, -32.15735"
  })
  void everyFormOfExtraTermHasOpenMmsEnergyAndForce(
      String cosine, double angle, double x, double y, double z) {
    Path config = folder.resolve("sample.namd");
    SampleSimulation.Result plain = SampleSimulation.from(config, CELL).evaluate();

    SampleSimulation.Result extra =
        SampleSimulation.from(
                config,
                CELL,
                "extraBonds=on",
                "extraBondsFile=extra.txt",
                "extraBondsCosAngles=" + cosine)
            .evaluate();

    assertThat(
            new double[] {
              extra.first().bond() - plain.first().bond(),
                  extra.first().angle() - plain.first().angle(),
              extra.first().dihedral() - plain.first().dihedral(),
                  extra.first().improper() - plain.first().improper()
            })
        .containsExactly(new double[] {51.32161, angle, 43.801433, 14.915644}, within(2e-6));
    assertThat(gained(plain, extra, 0)).containsExactly(new double[] {x, y, z}, within(2e-5));
    assertThat(gained(plain, extra, 4))
        .containsExactly(new double[] {0.5665, 3.9288, -7.4876}, within(2e-5));
    assertThat(gained(plain, extra, 6))
        .containsExactly(new double[] {-46.71146, 167.53048, 216.7857}, within(2e-5));
  }

  private static double[] gained(
      SampleSimulation.Result before, SampleSimulation.Result after, int atom) {
    return VectorMath.plus(
        VectorMath.at(after.firstForces().get(0), atom),
        -1,
        VectorMath.at(before.firstForces().get(0), atom));
  }

  @Test
  void aSteeringLineComesOnceForAStepAndNeedsNoEnergies() {
    SampleSimulation sample =
        SampleSimulation.from(
            folder.resolve("sample.namd"), CELL, List.of(steering("SMDOutputFreq=1")));

    SampleSimulation.Result result =
        sample.run(
            new ScriptStage.Run(0, SampleSimulation.PLAIN),
            new ScriptStage.Run(2, SampleSimulation.PLAIN),
            new ScriptStage.Run(2, SampleSimulation.PLAIN));

    assertThat(result.groupForceSteps()).containsExactly(0, 1, 2, 3, 4);
    assertThat(result.lines()).extracting(StepEnergies::step).containsExactly(0, 0, 2, 2, 4);
  }

  @ParameterizedTest
  @CsvSource({"-3.545, 5, 0", "41.455, 5, 1", "41.455, 0, 0"})
  void aGroupThatStartsACellFromItsSpringGivesAWarning(String x, double across, int expected)
      throws IOException {
    Path pdb = folder.resolve("sample.pdb");
    Files.writeString(pdb, Files.readString(pdb).replace("-3.545", x));
    List<String> keywords = new ArrayList<>(CELL);
    keywords.addAll(List.of(steering("SMDk2=" + across, "firsttimestep=3", "numsteps=3")));
    List<String> warnings = new ArrayList<>();

    SimulationLoader.load(
        folder.resolve("sample.namd"), keywords, OptionalInt.empty(), 1, warnings::add);

    assertThat(warnings)
        .filteredOn(text -> text.contains("another periodic image"))
        .hasSize(expected);
  }

  @Test
  void aNegativeSteeringSpeedIsRefused() {
    assertThatThrownBy(
            () ->
                SampleSimulation.from(
                    folder.resolve("sample.namd"), List.of(steering("SMDVel=-1"))))
        .hasMessageContaining("reverse SMDDir");
  }

  private static String[] steering(String... more) {
    return Stream.concat(
            Stream.of(
                "SMD=on",
                "SMDFile=pulled.pdb",
                "SMDk=7",
                "SMDk2=5",
                "SMDVel=0.01",
                "SMDDir=0 0 2",
                "SMDOutputFreq=4"),
            Stream.of(more))
        .toArray(String[]::new);
  }

  @Test
  void theTrajectoryIsTheSameOnAnyMappingOnTwoJvmsAndAcrossARestart() {
    String[] arguments =
        arguments(
                steering(
                    "extraBonds=on",
                    "extraBondsFile=extra.txt",
                    "constantForce=on",
                    "consForceFile=force.pdb",
                    "eFieldOn=yes",
                    "eField=1 2 3",
                    "eFieldFreq=20",
                    "stepsPerCycle=2",
                    "numsteps=30"))
            .toArray(String[]::new);
    MolecularDynamics.Result alone =
        Runs.run(MdRun.on("torus:2x2", 1, "none"), new MolecularDynamics(), arguments).result();
    Path saved = folder.resolve("saved");
    BareFollower.run(
        BareFollower.Arrival.AT_THE_START,
        balanced().steps(11).checkpointTo(saved),
        new MolecularDynamics(),
        folder,
        arguments);
    assertThat(
            BareFollower.run(
                BareFollower.Arrival.AT_THE_START,
                balanced().steps(30).restartFrom(saved),
                new MolecularDynamics(),
                folder,
                arguments))
        .isEqualTo(alone);
    assertThat(alone.energies().get(0).bond())
        .isGreaterThan(run("numsteps=0").energies().get(0).bond() + 1);
  }

  private static Settings balanced() {
    return MdRun.on("torus:2x2", 2, "greedy").balanceEvery(2);
  }

  private MdRun run(String... keywords) {
    return MdRun.of(MdRun.on("torus:2x2", 1, "none"), arguments(keywords));
  }

  private List<String> arguments(String... keywords) {
    return MdRun.arguments(
        folder.resolve("sample.namd"),
        "scalar",
        Stream.concat(CELL.stream(), Stream.of(keywords)).toList());
  }
}
