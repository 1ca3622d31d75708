package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.input.tcl.NeedsTcl;
import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobCheckTest {
  @TempDir Path folder;

  private JobDescription check(String script, String... flags) throws IOException {
    Files.writeString(folder.resolve("job.conf"), "source sample.namd\n" + script);
    List<Path> before = files();
    try {
      return checkFreely(flags);
    } finally {
      assertThat(files()).isEqualTo(before);
    }
  }

  /** Checks the latest script, which may change its folder. */
  private JobDescription checkFreely(String... flags) {
    String[] arguments =
        Stream.concat(Stream.of(folder.resolve("job.conf").toString(), "--check"), Stream.of(flags))
            .toArray(String[]::new);
    return Runs.run(MdRun.on("torus:1", 1, "none"), new JobCheck(), arguments).result();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.sorted().toList();
    }
  }

  private List<String> relative(List<String> lines) {
    return lines.stream().map(line -> line.replace(folder + "/", "")).toList();
  }

  @BeforeEach
  void copyTheSample() throws IOException {
    MdRun.copySampleTo(folder);
  }

  @Test
  void itSaysWhatAJobWouldDo() throws IOException {
    JobDescription job =
        check(
            """
            cellBasisVector1 24 0 0; cellBasisVector2 0 25 0; cellBasisVector3 0 0 26
            PME on; PMEGridSpacing 1; twoAwayX yes; MSMGridSpacing 2; SMDk 7; selectConstrX on
            outputName new/job; restartFreq 10; restartSave yes; IMDon yes; IMDport 2030
            langevinTemp 310; langevinDamping 1
            langevinPistonTarget 2; langevinPistonPeriod 100; langevinPistonDecay 50; langevinPistonTemp 310
            minimize 30; reinitvels 300; firsttimestep 0; run 100
            langevin on; run 200
            langevinPiston on; DCDfreq 10; DCDfile npt.dcd; run 2000""");

    assertThat(job.atoms()).isEqualTo(39);
    assertThat(job.cell().get(1)).containsExactly(0.0, 25.0, 0.0);
    assertThat(job.forces())
        .contains(
            "van der Waals energy switched from 6 to 8 A", "PME of order 4 on a grid of 24x28x28");
    assertThat(job.stages())
        .map(JobDescription.Stage::text)
        .containsExactly(
            "minimize 30: steps 0 to 30",
            "reinitvels 300",
            "run 100: steps 0 to 100; 0.05 ps of NVE",
            "run 200: steps 100 to 300; 0.1 ps of NVT; Langevin at 310 K",
            "run 2000: steps 300 to 2300; 1 ps of NPT; Langevin at 310 K; isotropic piston at 2 bar",
            "output new/job");
    assertThat(relative(job.reads()))
        .containsExactlyInAnyOrder(
            "job.conf", "sample.namd", "sample.psf", "sample.pdb", "sample.prm");
    assertThat(relative(job.writes()))
        .hasSize(7)
        .contains("npt.dcd", "new/job.STEP.coor", "new/job.xsc");
    assertThat(job.idleKeywords())
        .containsKey("twoAwayX")
        .containsEntry("MSMGridSpacing", "MSM is off")
        .containsEntry("SMDk", "SMD is off")
        .containsEntry("selectConstrX", "constraints is off")
        .doesNotContainKeys("langevinTemp", "langevinPistonTarget", "DCDfile");
    assertThat(job.warnings()).singleElement().asString().contains("IMDon has no effect");
    assertThat(job.assumptions()).isEmpty();
  }

  @Test
  void itListsUnwritableFilesWithTheOtherBlockers() {
    assertThatThrownBy(
            () ->
                check(
                    "outputName sample.psf/job\nGBIS on\nrun 10\nDCDfreq 5\nDCDfile sample.pdb\nrun 10"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(
            "for 3 reasons",
            "line 2: outputName cannot write",
            "line 3: 'GBIS on'",
            "line 6: DCDfile would write to");
  }

  @Test
  @NeedsTcl
  void itListsTheScriptsEffectsWithoutHavingThem() throws IOException {
    String script = "exec touch made\nfile mkdir more\nrun 10\nif {[file exists made]} {run 10}";
    JobDescription job = check(script, "--allow-exec");
    assertThat(relative(job.scriptActions()))
        .containsExactly("job.conf, line 2: exec touch made", "job.conf, line 3: file mkdir more");
    assertThat(job.assumptions()).hasSize(2);

    assertThatThrownBy(() -> check("exec touch made\nMSM on\nrun 10"))
        .hasMessageContainingAll("for 2 reasons", "The flags together: --allow-exec --set MSM=no");
  }

  @Test
  @NeedsTcl
  void onlyAllowExecLetsItMakeTheFilesThatAScriptNeeds() throws IOException {
    String rest = "\nsource made\nrun $steps\nexec touch late";
    assertThatThrownBy(() -> check("file copy sample.namd made\nsource made"))
        .hasMessageContainingAll(
            "line 2: the check leaves out 'file copy", "cannot tell", "give --allow-exec");
    assertThatThrownBy(() -> check("exec echo set steps 7 > made" + rest))
        .hasMessageContainingAll("line 2: 'exec echo", "give --allow-exec");

    JobDescription job = checkFreely("--allow-exec");

    assertThat(job.stages()).extracting(JobDescription.Stage::command).startsWith("run 7");
    assertThat(job.warnings()).singleElement().asString().contains("have taken effect");
    assertThat(folder.resolve("made")).exists();
    assertThat(folder.resolve("late")).doesNotExist();
  }
}
