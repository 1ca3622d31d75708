package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.LonePairs;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.PistonSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.SystemState;
import dev.chareot.apps.internal.md.system.VectorMath;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole runs of {@link LonePairSample}. {@link DerivativesTest} has its forces and pressures. */
class LonePairsTest {
  private static final int FIRST = 3 * LonePairSample.REAL_ATOMS;

  @TempDir Path folder;
  private Path config;

  @BeforeEach
  void writeTheInputs() throws IOException {
    MdRun.copySampleTo(folder);
    config = LonePairSample.addTo(folder);
  }

  @Test
  void placesEnergiesAndForcesAreOpenMms() {
    SampleSimulation sample = SampleSimulation.from(config);
    SampleSimulation.Result result =
        sample.with(List.of(), sample.system().cell(), ExternalConstraints.none()).evaluate();

    assertThat(ofLonePairs(result.end().positions()))
        .containsExactly(
            new double[] {
              -2.204009, -1.358823, 0.556223, 0.64153, 2.747775, 0.407543, 1.217612, 2.836439,
              0.173806, 2.689134, 1.066284, 0.4116, 5.274038, -0.704459, 1.560803
            },
            within(1e-6));
    assertThat(result.first().elect()).isCloseTo(-276.391704, within(1e-5));
    assertThat(result.first().vdw()).isCloseTo(23.027098, within(1e-5));
    double[] forces = result.firstForces().get(0);
    assertThat(
            IntStream.of(4, 8, 15, 35)
                .mapToObj(host -> VectorMath.at(forces, host))
                .flatMapToDouble(Arrays::stream)
                .toArray())
        .containsExactly(
            new double[] {
              -5.93421, 16.59616, -2.41791, 0.72815, 1.80045, -0.18738, 4.2468, 1.37695, 0.67144,
              -2.43609, -3.62838, -2.62922
            },
            within(2e-5));
    assertThat(ofLonePairs(forces)).containsOnly(0);
    assertThat(2 * result.first().kinetic() / result.first().temperature())
        .isCloseTo((FIRST - 3) * PhysicalConstants.BOLTZMANN, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"none, 1", "all, 2"})
  void theEnergyIsConserved(String rigid, int every) {
    SampleSimulation.Result result =
        SampleSimulation.from(
                config,
                SampleSimulation.SKEWED_CELL,
                SampleSimulation.PME,
                "timestep=0.1",
                "rigidBonds=" + rigid,
                "fullElectFrequency=" + every)
            .run(new ScriptStage.Run(200, SampleSimulation.PLAIN));

    assertThat(result.range(StepEnergies::kinetic)).isGreaterThan(5);
    assertThat(result.range(StepEnergies::total)).isLessThan(0.03);
  }

  @Test
  void theyStayInPlaceAndAtRestUnderTheMinimizerABathAndAPiston() {
    SampleSimulation sample =
        SampleSimulation.from(
            config,
            SampleSimulation.SKEWED_CELL,
            SampleSimulation.PME,
            "rigidBonds=all",
            "zeroMomentum=on");
    PistonSettings piston =
        new PistonSettings(1, 0, 50, 50, 300, PistonSettings.Coupling.FLEXIBLE, false);

    SampleSimulation.Result result =
        sample
            .framedEvery(5)
            .run(
                new ScriptStage.Minimize(20, SampleSimulation.PLAIN),
                new ScriptStage.ReinitVelocities(300),
                new ScriptStage.Run(
                    20, new StageConditions(sample.bath(300, 5), null, piston, 1, true, 1, null)));

    assertThat(result.lines().get(4).potential()).isLessThan(result.first().potential() - 1);
    assertThat(result.states()).hasSize(9);
    LonePairs lonePairs = sample.system().lonePairs();
    int[] at = Arrays.stream(lonePairs.atoms()).map(atom -> 3 * atom).toArray();
    for (SystemState state : result.states()) {
      double[] placed = state.positions().clone();
      for (int number = 0; number < lonePairs.count(); number++) {
        lonePairs.geometry().get(number).place(placed, at, LonePairs.ARITY * number);
      }
      assertThat(state.positions()).containsExactly(placed, within(1e-9));
      assertThat(ofLonePairs(state.velocities())).containsOnly(new double[] {0}, within(0.0));
    }
  }

  /** Two faces of the patches meet at a parent, so it takes its migration group across them. */
  @Test
  void theTrajectoryIsTheSameOnAnyMappingOnTwoJvmsAndAcrossARestart() {
    List<String> keywords = new ArrayList<>(SampleSimulation.SKEWED_CELL);
    keywords.addAll(SampleSimulation.PME);
    keywords.addAll(
        List.of("cellOrigin=0.964 -9 0.276", "rigidBonds=all", "stepsPerCycle=2", "numsteps=40"));
    String[] arguments = MdRun.arguments(config, "scalar", keywords).toArray(String[]::new);
    Path saved = folder.resolve("saved");
    List<StepEnergies> alone = energies(MdRun.on("torus:2x2", 1, "none"), arguments);

    energies(
        MdRun.on("torus:2x2", 2, "random").balanceEvery(3).steps(20).checkpointTo(saved),
        arguments);

    Settings elsewhere = MdRun.on("mesh:3", 1, "random").jvms(2).chaos(1).balanceEvery(5);
    assertThat(energies(elsewhere.steps(40).restartFrom(saved), arguments)).isEqualTo(alone);
  }

  private static List<StepEnergies> energies(Settings settings, String[] arguments) {
    return Runs.run(settings, new MolecularDynamics(), arguments).result().energies();
  }

  private static double[] ofLonePairs(double[] vectors) {
    return Arrays.copyOfRange(vectors, FIRST, vectors.length);
  }
}
