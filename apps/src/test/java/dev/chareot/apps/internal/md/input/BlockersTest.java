package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.chareot.apps.internal.md.input.config.NamdKeywords;
import dev.chareot.apps.internal.md.input.tcl.NeedsTcl;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A refusal lists all that is wrong with a job, and nothing that only follows from it. */
class BlockersTest extends WithSampleJob {
  /** The sample, with each feature on that has an unsupported variant. */
  private static final String FEATURES =
      """
      cellBasisVector1 24 0 0; cellBasisVector2 0 24 0; cellBasisVector3 0 0 24
      PME on; PMEGridSpacing 1; fullElectFrequency 2; fixedAtoms on; constraints on
      langevinPiston on; langevinPistonTarget 1; langevinPistonPeriod 100
      langevinPistonDecay 50; langevinPistonTemp 300
      IMDon yes
      """;

  private List<String> refusal(String... overrides) {
    Throwable thrown = catchThrowable(() -> job.load(overrides));
    assertThat(thrown).isInstanceOf(BadInputException.class);
    return thrown
        .getMessage()
        .replace(job.path("namd").getParent() + "/", "")
        .lines()
        .map(String::strip)
        .toList();
  }

  /** The values of the flags in a message, as a shell would pass them. */
  private static String[] hints(String message) {
    return Pattern.compile("--set (?:'([^']*)'|(\\S+))")
        .matcher(message)
        .results()
        .map(flag -> Objects.requireNonNullElse(flag.group(1), flag.group(2)))
        .toArray(String[]::new);
  }

  @Test
  void blockersOfEveryKindAreListedAtOnce() {
    job.replace("namd", "(?m)^exclude.*$", "")
        .replace("prm", "(?m)^BONDS", "BONDS\nCT1 oops")
        .configure(
            """
            dielectrik 2
            coorfile open dcd a.dcd
            margin -1
            rigidBonds some
            soluteScaling on
            soluteScalingFactor 0.5
            langevin on
            binCoordinates absent.coor
            parameters absent.str
            nonbondedFreq 3
            rescaleFreq 10
            PME on
            minimize many
            timestep 2
            loweAndersen yes
            run 10""");
    assertThat(refusal("cutof=9"))
        .satisfiesExactlyInAnyOrder(
            starts("sample.namd cannot run, for 17 reasons:"),
            starts("--set cutof=9: unknown keyword 'cutof'; did you mean 'cutoff'?"),
            starts("sample.namd, line 22: unknown keyword 'dielectrik'"),
            starts("sample.namd, line 23: NAMD's command 'coorfile' is not supported"),
            starts("sample.namd, line 24: margin must not be negative"),
            starts("sample.namd, line 25: rigidBonds must be none, water or all"),
            starts("sample.namd, line 26: 'soluteScaling on' is not supported"),
            starts("sample.namd, line 28: langevin needs langevinTemp"),
            starts("sample.namd, line 29: the binCoordinates file absent.coor does not exist"),
            starts("sample.namd, line 30: the parameters file absent.str does not exist"),
            starts("sample.namd, line 31: nonbondedFreq 3 must divide stepsPerCycle"),
            starts("sample.namd, line 32: rescaleFreq and langevin cannot both be on"),
            starts("sample.namd, line 33: PME needs a cell"),
            starts("sample.namd, line 34: minimize must be a whole number"),
            starts("sample.namd, line 35: timestep cannot be set after 'minimize'"),
            starts("sample.namd, line 36: 'loweAndersen yes' is not supported"),
            starts("sample.namd: the keyword exclude is required"),
            starts("sample.prm, line "),
            starts(
                "The flags together: --set soluteScaling=no --set timestep=2 --set loweAndersen=no"));
  }

  private static Consumer<String> starts(String start) {
    return line -> assertThat(line).startsWith(start);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cutoff .*        | cutof 8                               | unknown keyword 'cutof'
          cutoff .*        | cutoff eight                          | cutoff must be a number
          cutoff .*        | cutoff                                | cutoff needs a value
          cutoff .*        | run 10; cutoff 8                      | move it above
          stepsPerCycle .* | stepsPerCycle 0; nonbondedFreq 3      | stepsPerCycle must be from 1
          temperature .*   | rescaleFreq 10                        | one of temperature
          temperature .*   | binVelocites a.vel                    | did you mean 'binVelocities'
          seed .*          | langevin maybe; langevinDamping -1    | must be on or off
          seed .*          | PME on; extendedSystem absent.xsc     | absent.xsc does not exist
          seed .*          | PME on; cellBasisVector1 30 0         | needs three numbers
          seed .*          | langevin on; run 10; run 10           | needs langevinTemp
          seed .*          | colvars on; cv config {}; run 10      | 'colvars on' is not supported
          seed .*          | cwd absent                            | absent is not a folder
          structure .*     | structure absent.psf                  | absent.psf does not exist
          structure .*     | structure sample.pdb                  | not a PSF file
          structure .*     | amber on; parmFile a.prmtop           | give the system as a PSF
          structure .*     | source absent.tcl                     | absent.tcl does not exist
          parameters .*    | parameters absent.prm                 | absent.prm does not exist
          """)
  void oneFaultIsOneBlocker(String removed, String added, String cause) {
    job.replace("namd", "(?m)^" + removed + "$", "").configure(added);
    assertThat(refusal()).singleElement().asString().contains(cause);
  }

  @Test
  void independentFaultsInAnyOrderGiveOneBlockerEach() {
    List<String> faults =
        new ArrayList<>(
            List.of(
                "margin -1",
                "dielectrik 2",
                "GBIS on",
                "LJcorrection on",
                "nonbondedFreq 3",
                "COMmotion maybe",
                "langevin on",
                "binCoordinates sample.pdb",
                "extraBonds on; extraBondsFile sample.prm",
                "constantForce on; consForceFile absent",
                "outputName sample.psf/out",
                "Exclude none",
                "move 1 {0 0 0}"));
    String sound = job.read("namd");
    Random random = new Random(1);
    for (int round = 0; round < 25; round++) {
      Collections.shuffle(faults, random);
      List<String> chosen = faults.subList(0, 2 + random.nextInt(faults.size() - 1));
      job.write("namd", sound + String.join("\n", chosen));
      assertThat(refusal().get(0)).as("%s", chosen).endsWith("for " + chosen.size() + " reasons:");
    }
  }

  @Test
  void eachMissingParameterIsListedOnceAndAnUnknownTypeAlone() {
    job.replace("prm", "(?m)^(HT +OT|OT +HT|NH1 +H|H +NH1) .*$", "")
        .replace("psf", " CT2 ", " CQ9 ");
    assertThat(refusal())
        .filteredOn(line -> line.contains(": no "))
        .map(line -> line.replaceAll(".*: no |, needed.*", ""))
        .contains(
            "NONBONDED parameters for type CQ9",
            "bond parameters for types OT HT",
            "angle parameters for types HT OT HT")
        .doesNotHaveDuplicates()
        .filteredOn(line -> line.contains("CQ9"))
        .hasSize(1);
  }

  @Test
  void theHintsOfEveryUnsupportedKeywordWorkWhenFollowed() {
    job.configure(FEATURES);
    Simulation plain = job.load();
    String sound = job.read("namd");
    Map<String, String> unsupported = NamdKeywords.unsupportedSettings();
    unsupported.forEach(
        (name, lines) -> {
          job.write("namd", sound + lines);
          List<String> refusal = refusal();
          assertThat(refusal)
              .singleElement()
              .asString()
              .contains("'" + name + " ", "is not supported");
          assertThat(job.load(hints(refusal.get(0))).stages())
              .as(name)
              .hasSameSizeAs(plain.stages());
        });

    job.write("namd", sound + String.join("", unsupported.values()));
    List<String> refusal = refusal();
    assertThat(refusal).hasSize(unsupported.size() + 2);
    assertThat(job.load(hints(refusal.get(refusal.size() - 1))))
        .usingRecursiveComparison()
        .isEqualTo(plain);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run 10; timestep 2; run 10",
        "cellOrigin 0 0 0; run 10; cellOrigin 1 2 3; run 10",
        "run 10; alch on; alchLambda 0.1; run 10",
        "velocities sample.pdb"
      })
  void soDoTheOtherHints(String lines) {
    job.configure(lines);
    assertThat(job.load(hints(String.join("\n", refusal()))).steps()).isPositive();
  }

  @Test
  @NeedsTcl
  void aLoopThatWaitsForAnUnsupportedCommandIsGivenUp() {
    job.configure("firsttimestep 0\nwhile {[coorfile read] != -1} {firsttimestep 1; run 0}");
    assertThat(refusal())
        .satisfiesExactly(
            starts("sample.namd, line 23: NAMD's command 'coorfile'"),
            starts("The script was read only as far as sample.namd, line 23"));
  }

  @Test
  void anotherKindOfFileIsGivenUpEarly() {
    job.write("namd", job.read("psf").replaceAll("[\\[$\"{]", ""));
    assertThat(refusal()).hasSizeLessThan(40).last().asString().contains("no configuration");
  }
}
