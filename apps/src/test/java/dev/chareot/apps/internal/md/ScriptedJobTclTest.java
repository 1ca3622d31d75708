package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.input.tcl.NeedsTcl;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsTcl
class ScriptedJobTclTest {
  private static final String PERIODIC =
      """
      source sample.namd
      cellBasisVector1 24 0 0; cellBasisVector2 0 24 0; cellBasisVector3 0 0 24
      PME on; PMEGridSpacing 1.5; fullElectFrequency 2
      langevin on; langevinTemp 300; langevinDamping 5
      DCDfreq 4
      """;

  /** Minimises until the energy settles, and then runs for a time that depends on that. */
  private static final String DEPENDENT =
      PERIODIC
          + """
          outputName out
          proc keep {labels values} {foreach label $labels value $values {set ::e($label) $value}}
          callback keep
          set log [open log a]
          minimize 0
          set before 1e9
          while {$before - $e(POTENTIAL) > 0.6} {
            set before $e(POTENTIAL)
            minimize 3
            puts $log "$e(TS) $e(POTENTIAL)"
          }
          reinitvels 300
          run 7
          output half
          puts $log "$e(TS) $e(KINETIC) [file size half.coor] $e(CELL_A)"
          rescalevels 0.5
          langevinTemp [expr $e(TEMP) / 4]
          run 6
          """;

  @TempDir Path folder;

  @BeforeEach
  void copySample() throws IOException {
    MdRun.copySampleTo(folder);
  }

  @Test
  void aRestartRepeatsNoEffect() throws IOException {
    String script =
        """
        source sample.namd
        exec echo "set name out" >> made.str
        source made.str
        outputName $name
        dielectric [exec echo 2]
        set log [open log a]
        foreach part {a b c} {
          run 10
          output $part
          file copy $part.coor $part.copy
          puts $log [firsttimestep]
        }
        """;
    Path saved = folder.resolve("saved");

    run(new Settings().steps(15).checkpointTo(saved).checkpointEvery(7), script, ".");
    assertThat(folder.resolve("log")).hasContent("10");
    run(new Settings().restartFrom(saved.resolve("step-0000000007.checkpoint")), script, ".");
    run(new Settings().restartFrom(saved), script, ".");

    assertThat(folder.resolve("log")).hasContent("10\n20\n30");
    assertThat(folder.resolve("c.copy")).hasSameBinaryContentAs(folder.resolve("out.coor"));
    assertThat(folder.resolve("made.str")).hasContent("set name out");
    Files.writeString(folder.resolve("made.str"), "set name out\n\n");
    assertThatThrownBy(() -> run(new Settings().restartFrom(saved), script, "."))
        .hasMessageContaining("made.str has changed");
  }

  @Test
  void stagesThatDependOnResultsRunAsPlannedOnesDoOnAnyMachineAndAcrossARestart()
      throws IOException {
    List<StepEnergies> whole = run(MdRun.on("torus:2x2", 1, "none"), DEPENDENT, "whole");
    List<String> log = Files.readAllLines(folder.resolve("whole/log"));
    int minimized = 3 * (log.size() - 1);
    StepEnergies half =
        whole.stream().filter(line -> line.step() == minimized + 7).findAny().orElseThrow();
    String[] last = log.get(log.size() - 1).split(" ", 4);
    assertThat(log).hasSizeBetween(3, 9);
    assertThat(half.kinetic()).isCloseTo(Double.parseDouble(last[1]) / 4, within(1e-9));
    assertThat(last)
        .startsWith("" + half.step())
        .endsWith("" + Files.size(folder.resolve("whole/half.coor")), "24.0 0.0 0.0");

    String unrolled =
        PERIODIC
            + "outputName out; minimize 0\n"
            + "minimize 3\n".repeat(log.size() - 1)
            + "reinitvels 300; run 7; rescalevels 0.5; langevinTemp %s; run 6"
                .formatted(half.temperature());
    assertThat(run(MdRun.on("mesh:1", 1, "none"), unrolled, "unrolled")).isEqualTo(whole);

    Path saved = folder.resolve("saved");
    run(
        MdRun.on("torus:2x2", 2, "none").steps(minimized + 2).checkpointTo(saved),
        DEPENDENT,
        "parts");
    Settings elsewhere = MdRun.on("mesh:3", 1, "random").jvms(3).chaos(1).balanceEvery(2);
    assertThat(run(elsewhere.restartFrom(saved), DEPENDENT, "parts")).isEqualTo(whole);
    Settings losingJvms = MdRun.on("mesh:3", 1, "random").jvms(3).chaos(2).checkpointEvery(5);
    assertThat(run(losingJvms, DEPENDENT, "recovered")).isEqualTo(whole);
    for (String file : List.of("log", "out.dcd", "out.coor", "out.vel")) {
      Path expected = folder.resolve("whole/" + file);
      assertThat(folder.resolve("parts/" + file)).hasSameBinaryContentAs(expected);
      assertThat(folder.resolve("recovered/" + file)).hasSameBinaryContentAs(expected);
    }
  }

  @Test
  void aCallbackChangesNoBitOfARun() throws IOException {
    String stages = "\nrun 3; run 3";
    assertThat(run(new Settings(), PERIODIC + "callback list" + stages, "."))
        .isEqualTo(run(new Settings(), PERIODIC + stages, "."));
  }

  @Test
  void aCallbackSeesTheLogsStepNumbersAndTheScriptMayRenameItsOutput() throws IOException {
    String script =
        """
        source sample.namd; outputName out; DCDfreq 1
        proc show {labels values} {set ::step [lindex $values 0]}
        callback show
        run 2; firsttimestep 100; run 2
        DCDfile at$step.dcd; outputName at$step; run 1
        """;
    run(new Settings(), script, ".");

    assertThat(folder.resolve("at102.dcd")).exists();
    assertThat(folder.resolve("at102.xsc")).content().contains("\n103 ");
  }

  @Test
  void outsideTheOutputFolderATrajectoryReplacesOnlyAnother() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes"), "as it was");
    String script = "source sample.namd; outputName ../out; DCDfreq 1; XSTfreq 1; run 1";
    run(new Settings(), script, "inner");
    run(new Settings(), script, "inner");

    assertThat(folder.resolve("out.dcd.BAK")).exists();
    assertThatThrownBy(() -> run(new Settings(), "XSTfile ../notes; " + script, "inner"))
        .hasMessageContainingAll("line 1: XSTfile", "is no trajectory");
    assertThat(notes).hasContent("as it was");
  }

  @Test
  void restartingAFinishedJobRepeatsNoneOfItsClosingLines() throws IOException {
    String script = "source sample.namd; outputName out; run 2; exec echo done >> log";
    Path saved = folder.resolve("saved");
    run(new Settings().steps(2).checkpointTo(saved), script, ".");
    run(new Settings().restartFrom(saved), script, ".");

    assertThat(folder.resolve("log")).hasContent("done");
  }

  @Test
  void theFinalStateIsSavedAlthoughTheScriptFails() {
    String script = "source sample.namd\noutputName out\nrun 2\nexec false";

    assertThatThrownBy(() -> run(new Settings(), script, "."))
        .hasMessageContaining("job.conf, line 4: child process exited abnormally");
    assertThat(folder.resolve("out.coor")).exists();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 9})
  void stepsEndsAScriptThatNeedsResultsWhereItEndsAnyOther(int steps) throws IOException {
    String script =
        "source sample.namd; outputName out; run 2; clock seconds; run 2; output a; run 2";
    List<StepEnergies> lines = run(new Settings().steps(steps), script, ".");

    assertThat(lines.get(lines.size() - 1).step()).isEqualTo(steps);
  }

  private List<StepEnergies> run(Settings settings, String script, String output)
      throws IOException {
    Path config = Files.writeString(folder.resolve("job.conf"), script);
    return Runs.run(
            settings,
            new MolecularDynamics(),
            config.toString(),
            "--allow-exec",
            "--output-dir",
            folder.resolve(output).toString())
        .result()
        .energies();
  }
}
