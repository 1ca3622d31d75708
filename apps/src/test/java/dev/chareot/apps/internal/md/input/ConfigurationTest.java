package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.MomentumRemoval;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.RigidBondSettings;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.TailCorrection;
import dev.chareot.runtime.BadInputException;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest extends WithSampleJob {
  @Test
  void omittedKeywordsTakeNamdsDefaults() {
    job.replace("namd", "(?m)^(1-4|switching|pairlist|timestep|steps|output|numsteps).*$", "");

    Simulation simulation = job.load();

    assertThat(simulation.nonbonded())
        .isEqualTo(new NonbondedSettings(8, true, 6, 8, 1, 1, false, TailCorrection.NONE, null));
    assertThat(simulation.dynamics())
        .isEqualTo(
            new DynamicsSettings(
                1,
                20,
                0,
                true,
                MomentumRemoval.NONE,
                1,
                1,
                new RigidBondSettings(RigidBondSettings.Scope.NONE, 1e-8, 100),
                true,
                simulation.dynamics().seed()));
    assertThat(job.warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DIELECTRIC 2.5",
        "dielectric = 2.5",
        "dielectric=2.5# why",
        "dielectric \"2.5\" ;# [why] $not",
        "dielectric {2.5}",
        "dielectric \\\n  25e-1"
      })
  void aValueMayBeWrittenInSeveralWays(String line) {
    assertThat(job.configure(line).load().nonbonded().dielectric()).isEqualTo(2.5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          minimize -1               | minimize must be from 0 to
          margin "1                 | a quote is not closed
          margin {1                 | a brace is not closed
          margin                    | margin needs a value
          margin NaN                | margin must be a number, not 'NaN'
          margin 1f                 | margin must be a number
          margin -1                 | margin must not be negative
          dielectric 0              | dielectric must be above 0
          firsttimestep 1.5         | must be a whole number
          firsttimestep 9999999999  | must be from 0 to
          COMmotion maybe           | must be on or off
          run 10; margin 1          | margin cannot be set after 'run'
          Cutoff 9                  | is already set on line 13
          dielectrik 2              | did you mean 'dielectric'?
          MSM yes                   | 'MSM yes' is not supported; to run without it, use --set MSM=no
          PME yes                   | PME needs a cell that is periodic
          rigidBonds some           | must be none, water or all
          nonbondedFreq 3           | 3 must divide stepsPerCycle, 10
          langevin on               | langevin needs langevinTemp
          sphericalBC on            | sphericalBC needs sphericalBCCenter
          forceDCDfreq 10           | 'forceDCDfreq 10' is not supported
          binCoordinates a.coor     | a.coor does not exist
          binCoordinates sample.pdb | is not a NAMD binary file of the 39 atoms
          oneFourScaling 1          | is already set on line 9
          cellBasisVector1 7 0 0    | shorter than the cutoff
          cellBasisVector1 30 0     | needs three numbers
          extendedSystem absent.xsc | absent.xsc does not exist
          extendedSystem .          | is a folder
          """)
  void aBadLineIsRefusedWithItsPlaceAndCause(String line, String cause) {
    job.configure(line).assertRefused("sample.namd, line 22: ", cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "structure",
        "coordinates",
        "parameters",
        "paraTypeCharmm",
        "exclude",
        "cutoff",
        "switchdist",
        "temperature"
      })
  void aMissingKeywordIsNamed(String keyword) {
    job.replace("namd", "(?m)^" + keyword + ".*$", "").assertRefused(keyword, "is required");
  }

  @ParameterizedTest
  @CsvSource({
    "cutoff, expected KEY=VALUE",
    "cutof=9, did you mean 'cutoff'",
    "switchdist=8, must be below the cutoff",
    "pairlistdist=7, must be at least the cutoff",
    "exclude=1-5, must be none"
  })
  void aBadOverrideIsRefusedAsTyped(String override, String cause) {
    assertThatThrownBy(() -> job.load(override))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("--set " + override + ": ", cause);
  }

  @Test
  void defaultsHintsAndIgnoredKeywordsChangeNothing() {
    Simulation plain = job.load();

    job.configure("rigidBonds none\nlangevin off\nlangevinTemp 300\ntwoAwayX yes\nlimitDist 0.0");

    job.assertLoadsAs(plain);
    assertThat(job.warnings).isEmpty();
  }

  @Test
  void overridesSwitchUnsupportedFeaturesOff() {
    job.configure("MSM yes\nMSMGridSpacing 1\nvdwForceSwitching on\nbinVelocities a.vel");

    Simulation simulation = job.load("msm=no", "switching=off", "binVelocities=");

    assertThat(simulation.nonbonded().forceSwitching()).isFalse();
  }

  @Test
  void outputKeywordsWithoutAnOutputNameGiveOneWarning() {
    job.configure("dcdfreq 10\nwrapAll on").load();

    assertThat(job.warnings).singleElement().asString().contains("no files are written");
  }

  @Test
  void runCountsFromTheFirstStepAndTheCommandLineWins() {
    job.configure("firsttimestep 100\nrun 25");

    assertThat(job.load().lastStep()).isEqualTo(125);
    assertThat(job.load("numsteps=110").lastStep()).isEqualTo(110);
    assertThat(job.load(OptionalInt.of(103), "numsteps=110").lastStep()).isEqualTo(103);
    assertThat(job.load(OptionalInt.of(0)).lastStep()).isEqualTo(100);
  }

  @Test
  void oneFourScalingNeedsTheScaledPolicy() {
    assertThat(job.load("1-4scaling=0.5").nonbonded().scale14()).isEqualTo(0.5);
    assertThat(job.load("1-4scaling=0.5", "exclude=1-3").nonbonded().scale14()).isEqualTo(1);
    assertThat(job.warnings).singleElement().asString().contains("1-4scaling has no effect");
  }
}
