package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.nonbonded.KernelSelector;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.PistonSettings;
import dev.chareot.apps.internal.md.system.PositionRestraints;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.apps.internal.md.system.VectorMath;
import dev.chareot.apps.internal.md.system.VelocityReassignment;
import dev.chareot.runtime.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each way of moving the atoms conserves, or holds. */
class EnsemblesTest {
  private static final ScriptStage.Run SHORT_RUN = new ScriptStage.Run(200, SampleSimulation.PLAIN);

  @ParameterizedTest
  @ValueSource(strings = {"water", "all"})
  void rigidBondsKeepTheirLengthsAndTheEnergy(String scope) {
    SampleSimulation sample = SampleSimulation.of("rigidBonds=" + scope, "outputEnergies=1");
    SampleSimulation.Result coarse = sample.run(SHORT_RUN);
    SampleSimulation.Result fine =
        SampleSimulation.of("rigidBonds=" + scope, "timestep=0.25", "outputEnergies=2")
            .run(new ScriptStage.Run(400, SampleSimulation.PLAIN));

    assertThat(coarse.range(StepEnergies::total) / fine.range(StepEnergies::total))
        .isBetween(3.5, 4.5);
    double[] end = coarse.end().positions();
    int oxygen = 19;
    assertThat(distance(end, oxygen, oxygen + 1)).isCloseTo(0.9572, within(1e-9));
    assertThat(distance(end, oxygen + 1, oxygen + 2)).isCloseTo(1.5139, within(1e-4));
    long hydrogens =
        IntStream.range(0, 39).filter(atom -> sample.system().groupLeader()[atom] != atom).count();
    long held = 6 + (scope.equals("all") ? hydrogens : 12);
    assertThat(coarse.last().temperature())
        .isCloseTo(2 * coarse.last().kinetic() / (0.001987191 * (3 * 39 - 3 - held)), within(1e-6));
  }

  @Test
  void multipleTimeStepsFollowSingleOnesAndReportTheTrueForces() {
    SampleSimulation.Result single =
        SampleSimulation.of(
                SampleSimulation.SKEWED_CELL,
                SampleSimulation.PME,
                "stepsPerCycle=20",
                "outputEnergies=20")
            .run(SHORT_RUN);
    SampleSimulation.Result multiple =
        SampleSimulation.of(
                SampleSimulation.SKEWED_CELL,
                SampleSimulation.PME,
                "stepsPerCycle=20",
                "outputEnergies=20",
                "nonbondedFreq=2",
                "fullElectFrequency=4")
            .run(SHORT_RUN);

    assertThat(multiple.firstForces().get(0))
        .containsExactly(single.firstForces().get(0), within(1e-6));
    assertThat(multiple.end().positions())
        .containsExactly(single.end().positions(), within(0.05))
        .isNotEqualTo(single.end().positions());
    assertThat(multiple.range(StepEnergies::total))
        .isLessThan(0.3 + single.range(StepEnergies::total));
  }

  @Test
  void aStepOffTheBeatOfMultipleTimeStepsCanBeLoggedWithoutChangingTheRun() {
    List<String> slow = List.of("nonbondedFreq=2", "fullElectFrequency=10");
    ScriptStage.Run run = new ScriptStage.Run(23, SampleSimulation.PLAIN);

    SampleSimulation.Result quiet =
        SampleSimulation.of(SampleSimulation.SKEWED_CELL, SampleSimulation.PME, slow).run(run);
    SampleSimulation.Result logged =
        SampleSimulation.of(
                SampleSimulation.SKEWED_CELL, SampleSimulation.PME, slow, "outputEnergies=1")
            .run(run);

    assertThat(logged.end().positions()).isEqualTo(quiet.end().positions());
    SampleSimulation.Result afresh =
        SampleSimulation.of(SampleSimulation.SKEWED_CELL, SampleSimulation.PME)
            .at(quiet.end().positions())
            .evaluate();
    assertThat(quiet.last().potential()).isCloseTo(afresh.first().potential(), within(1e-3));
  }

  @Test
  void langevinDynamicsBringsColdAtomsToItsTemperature() {
    SampleSimulation sample =
        SampleSimulation.of(
            SampleSimulation.SKEWED_CELL, "temperature=0", "rigidBonds=all", "timestep=2");
    StageConditions bath = new StageConditions(sample.bath(300, 20), null, null, 1, false, 1, null);

    SampleSimulation.Result result = sample.run(new ScriptStage.Run(6000, bath));

    // 88 degrees of freedom over some 240 independent samples leave an error of 3 K.
    double mean =
        result.lines().stream()
            .skip(30)
            .mapToDouble(StepEnergies::temperature)
            .average()
            .orElseThrow();
    assertThat(mean).isCloseTo(300, within(10.0));
  }

  @Test
  void rescalingUsesTheMeanTemperatureSinceTheLast() {
    StageConditions rescaled =
        new StageConditions(new Thermostat.Rescale(5, 500), null, null, 1, false, 1, null);

    List<StepEnergies> lines =
        SampleSimulation.of("outputEnergies=1")
            .run(new ScriptStage.Run(5, rescaled), new ScriptStage.Run(0, SampleSimulation.PLAIN))
            .lines();

    double mean =
        lines.subList(1, 6).stream().mapToDouble(StepEnergies::temperature).average().orElseThrow();
    assertThat(lines.get(6).temperature())
        .isCloseTo(lines.get(5).temperature() * 500 / mean, within(1e-6));
  }

  @Test
  void reassignmentRampsTheTemperatureUpToItsHold() {
    StageConditions heated =
        new StageConditions(
            new Thermostat.None(), new VelocityReassignment(1, 0, 4, 400), null, 1, false, 1, null);

    List<StepEnergies> lines =
        SampleSimulation.of("outputEnergies=1").run(new ScriptStage.Run(300, heated)).lines();

    assertThat(lines.get(0).temperature()).isZero();
    // The drift of the centre of mass is drawn too, and is not counted among the degrees of
    // freedom.
    assertThat(
            lines.stream().skip(100).mapToDouble(StepEnergies::temperature).average().orElseThrow())
        .isCloseTo(400.0 * 117 / 114, within(12.0));
  }

  @Test
  void newVelocitiesLeaveTheCentreOfMassAtRest() {
    SampleSimulation sample =
        SampleSimulation.of(SampleSimulation.SKEWED_CELL, "temperature=0", "rigidBonds=all");

    SampleSimulation.Result result =
        sample.run(
            new ScriptStage.ReinitVelocities(300), new ScriptStage.Run(0, SampleSimulation.PLAIN));

    double[] velocities = result.end().velocities();
    double[] momentum = new double[3];
    for (int i = 0; i < velocities.length; i++) {
      momentum[i % 3] += sample.system().atoms().mass()[i / 3] * velocities[i];
    }
    assertThat(momentum).containsExactly(new double[3], within(1e-12));
    assertThat(result.last().temperature()).isBetween(180.0, 420.0);
  }

  /** This holds only if the virial is right along each axis, and the atoms follow the cell. */
  @ParameterizedTest
  @EnumSource(PistonSettings.Coupling.class)
  void aPistonWithoutFrictionKeepsTheEnthalpyAndFixedAtomsStayPut(
      PistonSettings.Coupling coupling) {
    SampleSimulation free =
        SampleSimulation.of(
            SampleSimulation.SKEWED_CELL,
            SampleSimulation.PME,
            "rigidBonds=all",
            "timestep=0.25",
            "margin=2");
    SampleSimulation sample = free.constrained(free.everyExternalConstraint()).framedEvery(20);
    PistonSettings piston =
        new PistonSettings(300, 0, 400, Double.POSITIVE_INFINITY, 300, coupling, false);

    SampleSimulation.Result result =
        sample.run(
            new ScriptStage.Run(
                200, new StageConditions(new Thermostat.None(), null, piston, 1, true, 1, null)));

    long groups = Arrays.stream(sample.system().groupLeader()).distinct().count() - 2;
    double mass = groups * 0.001987191 * 300 * 400 * 400;
    double start = result.first().total() + 300 * result.first().volume() / 6.95e4;
    double mostInPiston = 0;
    for (int frame = 0; frame < 10; frame++) {
      StepEnergies line = result.lines().get(frame + 1);
      double[] rate = result.states().get(frame).strainRate();
      double inPiston = mass * VectorMath.dot(rate, rate) / 2;
      double enthalpy = line.total() + 300 * line.volume() / 6.95e4 + inPiston;
      mostInPiston = Math.max(mostInPiston, inPiston);
      assertThat(enthalpy).isCloseTo(start, within(0.03));
    }
    double[] rate = result.end().strainRate();
    assertThat(mostInPiston).isGreaterThan(0.1);
    assertThat(rate[0] == rate[1]).isEqualTo(coupling != PistonSettings.Coupling.FLEXIBLE);
    assertThat(rate[0] == rate[2]).isEqualTo(coupling == PistonSettings.Coupling.ISOTROPIC);
    assertThat(rate[0] == 0).isEqualTo(coupling == PistonSettings.Coupling.CONSTANT_AREA);
    assertThat(Arrays.copyOf(result.end().positions(), 3))
        .containsExactly(Arrays.copyOf(sample.simulation().positions(), 3), within(1e-9));
  }

  @Test
  void aSurfaceTensionDoesWorkOnTheArea() {
    SampleSimulation sample =
        SampleSimulation.of(
            SampleSimulation.SKEWED_CELL,
            "rigidBonds=all",
            "timestep=0.25",
            "margin=2",
            "LJcorrection=yes");
    PistonSettings piston =
        new PistonSettings(
            300,
            200,
            400,
            Double.POSITIVE_INFINITY,
            300,
            PistonSettings.Coupling.CONSTANT_RATIO,
            false);

    SampleSimulation.Result result =
        sample.run(
            new ScriptStage.Run(
                200, new StageConditions(new Thermostat.None(), null, piston, 1, false, 1, null)));

    long groups = Arrays.stream(sample.system().groupLeader()).distinct().count() - 1;
    double[] rate = result.end().strainRate();
    double inPiston = groups * 0.001987191 * 300 * 400 * 400 * VectorMath.dot(rate, rate) / 2;
    double areaGained =
        result.last().volume() / result.end().cell().vector(2)[2] - result.first().volume() / 29;
    // One dyn/cm is 0.001439 kcal/mol/Å².
    double work =
        200 * 0.001439 * areaGained
            - 300 * (result.last().volume() - result.first().volume()) / 6.95e4;
    assertThat(work).isGreaterThan(2);
    assertThat(result.last().total() + inPiston - result.first().total())
        .isCloseTo(work, within(0.05));
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "all"})
  void minimizingClearsABadContactAndEndsAtRestAtTheLowestEnergySeen(String rigid) {
    SampleSimulation clean =
        SampleSimulation.of(
            SampleSimulation.SKEWED_CELL, "rigidBonds=" + rigid, "outputEnergies=1");
    double[] positions = clean.simulation().positions().clone();
    Arrays.setAll(positions, i -> i / 3 == 38 ? positions[i % 3] + 0.05 : positions[i]);

    SampleSimulation.Result result =
        clean.at(positions).run(new ScriptStage.Minimize(150, SampleSimulation.PLAIN));

    assertThat(result.first().potential()).isGreaterThan(1e9);
    double lowest =
        result.lines().stream().mapToDouble(StepEnergies::potential).min().orElseThrow();
    assertThat(result.last().potential()).isLessThan(-150).isCloseTo(lowest, within(0.01));
    assertThat(result.end().velocities()).containsOnly(0);
  }

  @Test
  void minimizingEndsWhereTheFreeAtomsFeelNoForce() {
    int free = 10;
    ExternalConstraints held =
        new ExternalConstraints(
            IntStream.range(free, 39).toArray(),
            true,
            PositionRestraints.none(),
            List.of(),
            List.of(),
            null);
    SampleSimulation sample = SampleSimulation.of().constrained(held);

    double[] end =
        sample.run(new ScriptStage.Minimize(500, SampleSimulation.PLAIN)).end().positions();

    double[] forces = sample.at(end).evaluate().firstForces().get(0);
    assertThat(Arrays.copyOf(forces, 3 * free)).containsExactly(new double[3 * free], within(0.05));
    assertThat(end)
        .endsWith(Arrays.copyOfRange(sample.simulation().positions(), 3 * free, end.length));
  }

  @Test
  void aRunCutIntoStagesIsTheSameRun() {
    SampleSimulation sample =
        SampleSimulation.of(
            SampleSimulation.SKEWED_CELL, SampleSimulation.PME, "fullElectFrequency=2");
    StageConditions bath = new StageConditions(sample.bath(300, 5), null, null, 1, false, 1, null);

    SampleSimulation.Result whole = sample.run(new ScriptStage.Run(30, bath));
    SampleSimulation.Result cut =
        sample.run(
            new ScriptStage.Run(13, bath),
            new ScriptStage.Output("between"),
            new ScriptStage.Run(0, bath),
            new ScriptStage.Run(17, bath));

    assertThat(cut.end().positions()).isEqualTo(whole.end().positions());
  }

  @ParameterizedTest
  @MethodSource(Runs.WAYS)
  void aScriptWithEveryFeatureIsTheSameToTheLastBitUnderAnyMapping(Settings settings) {
    SampleSimulation free =
        SampleSimulation.of(
            SampleSimulation.SKEWED_CELL,
            SampleSimulation.PME,
            "rigidBonds=all",
            "fullElectFrequency=2",
            "vdwForceSwitching=on");
    SampleSimulation sample = free.constrained(free.everyExternalConstraint());
    PistonSettings piston =
        new PistonSettings(1, 0, 400, 100, 300, PistonSettings.Coupling.FLEXIBLE, false);
    ScriptStage[] script = {
      new ScriptStage.Minimize(9, SampleSimulation.PLAIN),
      new ScriptStage.ReinitVelocities(300),
      new ScriptStage.Run(
          15, new StageConditions(sample.bath(300, 5), null, piston, 0.5, true, 1, null)),
      new ScriptStage.Run(
          8, new StageConditions(new Thermostat.Rescale(3, 300), null, null, 0, false, 1, null))
    };

    SampleSimulation.Result alone =
        sample.run(MdRun.on("torus:1", 1, "none"), KernelSelector.Kind.VECTOR, script);
    SampleSimulation.Result spread = sample.run(settings, KernelSelector.Kind.VECTOR, script);

    assertThat(spread.lines()).hasSize(9).isEqualTo(alone.lines());
    assertThat(spread.end().positions()).isEqualTo(alone.end().positions());
  }

  private static double distance(double[] positions, int first, int second) {
    return Math.sqrt(VectorMath.dotOfDifferences(positions, positions, 3 * first, 3 * second));
  }
}
