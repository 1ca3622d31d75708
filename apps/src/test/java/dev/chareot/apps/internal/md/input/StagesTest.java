package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.PistonSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StagesTest extends WithSampleJob {
  private static final String SCRIPT = "firsttimestep 100\nminimize 20\nreinitvels 310\nrun 30";
  private static final String CELL =
      "cellBasisVector1 30 0 0\ncellBasisVector2 0 33 0\ncellBasisVector3 4 0 47\n";
  private static final String PISTON =
      "langevinPiston on\nlangevinPistonTarget 1\nlangevinPistonPeriod 100\nlangevinPistonDecay 50\nlangevinPistonTemp 300\n";

  private static String outline(Simulation simulation) {
    return simulation.stages().stream()
        .map(stage -> stage.getClass().getSimpleName() + stage.steps())
        .collect(Collectors.joining(" "));
  }

  private static List<StageConditions> conditions(Simulation simulation) {
    return simulation.stages().stream()
        .map(stage -> ((ScriptStage.Run) stage).conditions())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    ", Minimize20 ReinitVelocities0 Run30 Output0",
    "0, Minimize0",
    "110, Minimize10 Output0",
    "120, Minimize20 Output0",
    "125, Minimize20 ReinitVelocities0 Run5 Output0",
    "200, Minimize20 ReinitVelocities0 Run80 Output0"
  })
  void theLastStepCutsOrExtendsTheScript(Integer last, String expected) {
    job.configure("outputName out\n" + SCRIPT);

    assertThat(outline(job.load(last == null ? OptionalInt.empty() : OptionalInt.of(last))))
        .isEqualTo(expected);
  }

  @Test
  void withoutCommandsNumstepsCounts() {
    assertThat(outline(job.load())).isEqualTo("Run40");
    assertThat(outline(job.load("minimization=on"))).isEqualTo("Minimize40");
  }

  @Test
  void aScriptChangesConditionsBetweenRunsUnlessTheCommandLineSetsThem() {
    job.configure(
        "rescaleFreq 5\nrun 10\nrescaleTemp 350\nconstraintScaling 0.5\nnumsteps 9000\nrun 10");

    assertThat(conditions(job.load()))
        .containsExactly(
            new StageConditions(new Thermostat.Rescale(5, 300), null, null, 1, false, 1, null),
            new StageConditions(new Thermostat.Rescale(5, 350), null, null, 0.5, false, 1, null));
    assertThat(conditions(job.load("rescaleTemp=10")))
        .extracting(StageConditions::thermostat)
        .containsOnly(new Thermostat.Rescale(5, 10));
  }

  @Test
  void aPistonWithRigidBondsUsesGroupPressure() {
    Simulation simulation =
        job.configure(CELL + PISTON + "rigidBonds all\nuseFlexibleCell on\nuseConstantArea on")
            .load();

    assertThat(conditions(simulation).get(0).piston())
        .isEqualTo(
            new PistonSettings(1, 0, 100, 50, 300, PistonSettings.Coupling.CONSTANT_AREA, true));
  }

  @Test
  void anUnsupportedVariantIsRefusedOnlyWhileItsFeatureIsOn() {
    job.configure(CELL + PISTON + "fixCellDims yes")
        .assertRefused("'fixCellDims yes' is not supported");

    assertThat(conditions(job.load("langevinPiston=off")).get(0).piston()).isNull();
  }

  @Test
  void thePmeGridFollowsNamdsRuleUnlessItsSizeIsGiven() {
    job.configure(CELL + "PME on\nPMEGridSpacing 1\nfullElectFrequency 2");

    assertThat(job.load().nonbonded().pme().grid()).containsExactly(32, 36, 48);
    assertThat(job.load("PMEGridSpacing=0.8", "PMEGridSizeZ=75").nonbonded().pme().grid())
        .containsExactly(40, 44, 75);
    assertThat(job.load().dynamics().fullElectEvery()).isEqualTo(2);
    assertThat(job.load("PME=off").dynamics().fullElectEvery()).isEqualTo(1);
    job.configure("PMEGridSizeX 20").assertRefused("PMEGridSizeX 20 is too small");
  }

  @Test
  void langevinMayLeaveHydrogensOut() {
    Simulation simulation =
        job.configure("langevin on\nlangevinTemp 310\nlangevinDamping 5\nlangevinHydrogen off")
            .load();

    double[] expected =
        Arrays.stream(simulation.system().atoms().mass()).map(mass -> mass > 2 ? 5 : 0).toArray();
    assertThat(((Thermostat.Langevin) conditions(simulation).get(0).thermostat()).dampingPerPs())
        .isEqualTo(expected)
        .contains(0, 5);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void columnsOfAPdbFileMarkFixedAndRestrainedAtoms(boolean tabs) {
    List<String> atoms = job.read("pdb").lines().filter(line -> line.startsWith("ATOM")).toList();
    String marked =
        IntStream.range(0, atoms.size())
            .mapToObj(
                at ->
                    atoms.get(at).substring(0, 54)
                        + (at == 1 ? "  1.00" : "  0.00")
                        + (at == 4 ? "  2.50" : "  0.00"))
            .collect(Collectors.joining("\n"));
    job.write("ref", tabs ? marked.replaceAll(" +", "\t") : marked)
        .configure(
            "fixedAtoms on\nfixedAtomsFile sample.ref\nconstraints on\nconsRef sample.ref\nconsKFile sample.ref\nconsKCol b");

    Simulation simulation = job.load();

    ExternalConstraints externalConstraints = simulation.system().externalConstraints();
    assertThat(externalConstraints.fixedAtoms()).containsExactly(1);
    assertThat(externalConstraints.restraints().atoms()).containsExactly(4);
    assertThat(externalConstraints.restraints().constant()).containsExactly(2.5);
    assertThat(externalConstraints.restraints().reference())
        .isEqualTo(VectorMath.at(simulation.positions(), 4));
  }

  @Test
  void aTrajectoryMayNotTakeAnInputsName() {
    job.configure("outputName out\nDCDfreq 10\nDCDfile ./sample.psf")
        .assertRefused("line 24: DCDfile would write to");
  }
}
