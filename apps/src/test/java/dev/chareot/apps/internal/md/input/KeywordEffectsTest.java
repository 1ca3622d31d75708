package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.SphericalWall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No keyword that changes the physics in NAMD is passed over, at any stage. */
class KeywordEffectsTest extends WithSampleJob {
  private static final String CELL =
      "cellBasisVector1 24 0 0\ncellBasisVector2 0 24 0\ncellBasisVector3 0 0 24\n";
  private static final String PISTON =
      "langevinPistonTarget 1\nlangevinPistonPeriod 100\nlangevinPistonDecay 50\nlangevinPistonTemp 300\n";

  @ParameterizedTest
  @ValueSource(strings = {"fixCellDims yes", "excludeFromPressure on"})
  void aPistonThatComesLaterIsCheckedAsTheFirstWouldBe(String variant) {
    job.configure(CELL + PISTON + variant + "\nrun 10").load();

    job.configure("langevinPiston on\nrun 10").assertRefused("'" + variant + "' is not supported");
  }

  @Test
  void anUnsupportedFeatureMayBeSwitchedOffBetweenStagesButNotOn() {
    job.configure("run 10\nloweAndersen off\nrun 10").load();

    job.configure("loweAndersen on\nrun 10").assertRefused("'loweAndersen on' is not supported");
  }

  @Test
  void anInteractiveJobRunsAloneUnlessItWaitsForAViewer() {
    Simulation plain = job.load();

    job.configure("IMDon yes\nIMDport 3111\nIMDfreq 1").assertLoadsAs(plain);
    assertThat(job.warnings).anyMatch(warning -> warning.contains("no viewer can connect"));
    job.configure("IMDwait on").assertRefused("'IMDwait on' is not supported");
    job.load("IMDon=no");
  }

  @Test
  void anotherMultipleTimeStepMethodIsRefusedWhereItWouldAct() {
    job.configure("MTSAlgorithm naive").load();
    job.load("nonbondedFreq=2", "MTSAlgorithm=verletI");

    job.configure("nonbondedFreq 2").assertRefused("'MTSAlgorithm naive' is not supported");
  }

  @Test
  void fmaFrequencyStandsInForFullElectFrequency() {
    job.configure(CELL + "PME on\nPMEGridSpacing 1\nFMAFrequency 5");

    assertThat(job.load().dynamics().fullElectEvery()).isEqualTo(5);
    assertThat(job.load("fullElectFrequency=2").dynamics().fullElectEvery()).isEqualTo(2);
  }

  @Test
  void fixedAtomsAreLetGoOnlyIfTheirForcesWereKept() {
    job.configure("fixedAtoms on\nrun 10\nfixedAtoms off\nrun 10")
        .assertRefused("fixedAtomsForces on");

    assertThat(job.load("fixedAtomsForces=on").steps()).isEqualTo(20);
  }

  @Test
  void hydrogensCannotBeUncoupledFromAColumnOfFriction() {
    job.configure("langevin on\nlangevinTemp 300\nlangevinCol O\nlangevinHydrogen off")
        .assertRefused("langevinHydrogen needs langevinDamping");
  }

  @Test
  void anIgnoredKeywordMayHaveAnEmptyValue() {
    Simulation plain = job.load();
    job.configure("tclBCArgs {}").assertLoadsAs(plain);
  }

  @Test
  void aMinimizationNeedsNoTemperature() {
    assertThat(job.load("temperature=", "minimization=on").velocities())
        .containsOnly(new double[] {0}, within(0.0));
  }

  @Test
  void aNumberMayHaveItsUnit() {
    Simulation plain = job.load();

    assertThat(job.load("timestep=0.5 fs", "cutoff=0.8nm", "switchdist=6. A", "temperature=300 K"))
        .usingRecursiveComparison()
        .isEqualTo(plain);
    assertThatThrownBy(() -> job.load("cutoff=8 fs")).hasMessageContaining("must be a number");
  }

  @Test
  void aWallsConstantMayBeInKilojoules() {
    job.configure(
        "sphericalBC on; sphericalBCCenter 0,0,0; sphericalBCr1 2 nm; sphericalBCk1 8.371 kJ/mol");
    assertThat(job.load().system().externalConstraints().walls())
        .usingRecursiveComparison()
        .isEqualTo(List.of(new SphericalWall(new double[3], 20, 2, 2)));
  }

  @Test
  void whatNamdReadsOtherwiseThanItIsWrittenIsRefused() {
    assertThatThrownBy(() -> job.load("timestep=0.002 ns")).hasMessageContaining("must be in fs");
    job.configure("langevin 1; langevinTemp 300; run 10").load();
    job.configure("langevin 1; run 10").assertRefused("line 23: langevin 1 means off in NAMD");
  }

  @Test
  void aRepeatedKeywordIsRefusedOnlyWhereItCounts() {
    job.configure("langevinTemp 300; langevinTemp 310; MSMGridSpacing 1; MSMGridSpacing 2").load();
    job.configure("langevin on").assertRefused("langevinTemp is already set on line 22");
    job.load("langevinTemp=305");
  }

  @Test
  void pathsStartAtTheWorkingFolder() throws IOException {
    Simulation plain = job.load();
    Path below = Files.createDirectory(job.path("namd").resolveSibling("system"));
    for (String extension : List.of("psf", "pdb", "prm")) {
      Files.move(job.path(extension), below.resolve("sample." + extension));
    }
    job.configure("cwd system").assertLoadsAs(plain);
  }

  @Test
  void afterStartupAKeywordMayBeSetAgainAsBetweenStages() {
    job.configure("firsttimestep 10; startup; firsttimestep 20; run 10");
    assertThat(job.load().lastStep()).isEqualTo(30);
  }
}
