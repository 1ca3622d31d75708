package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What NAMD lets a script change between stages, and the log that shows it. */
class StageChangesTest {
  private static final String SCRIPT =
      """
      source sample.namd
      outputName job; DCDfreq 4; velDCDfreq 5; restartFreq 10
      langevin on; langevinTemp 300; langevinDamping 5
      print before
      minimize 10
      output least
      firsttimestep 0; outputEnergies 3; DCDfile warm.dcd; restartName kept/warm
      print {two
      lines}
      run 20
      DCDfreq 2; DCDfile warm.dcd; velDCDfile last.veldcd; outputEnergiesPrecision 6
      run 10
      outputName last
      print after
      """;

  @TempDir Path folder;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();

  private List<StepEnergies> run(Settings settings, String script, String output)
      throws IOException {
    if (!Files.exists(folder.resolve("sample.namd"))) {
      MdRun.copySampleTo(folder);
    }
    Path config = Files.writeString(folder.resolve("job.conf"), script);
    settings.out(new PrintStream(log, true, StandardCharsets.UTF_8));
    try (Chareot chareot = Chareot.start(settings)) {
      return chareot
          .run(
              new MolecularDynamics(),
              config.toString(),
              "--kernel",
              "scalar",
              "--output-dir",
              folder.resolve(output).toString())
          .result()
          .energies();
    }
  }

  private static Settings small() {
    return MdRun.on("torus:2", 1, "none");
  }

  private List<String> lines(String start) {
    return log.toString(StandardCharsets.UTF_8)
        .lines()
        .map(line -> line.replaceAll(" +", " "))
        .filter(line -> line.startsWith(start))
        .toList();
  }

  /** The number of frames, the first step and the interval. */
  private List<Integer> dcdHeader(String name) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.wrap(Files.readAllBytes(folder.resolve(name))).order(ByteOrder.LITTLE_ENDIAN);
    return List.of(bytes.getInt(8), bytes.getInt(12), bytes.getInt(16));
  }

  private String stepOf(String xsc) throws IOException {
    return Files.readAllLines(folder.resolve(xsc)).get(2).split(" ", 2)[0];
  }

  @Test
  void namesIntervalsAndStepNumbersChangeAsInNamd() throws IOException {
    run(small(), SCRIPT, "out");

    assertThat(lines("ENERGY:"))
        .map(line -> Integer.valueOf(line.split(" ", 3)[1]))
        .containsExactly(0, 10, 0, 3, 6, 9, 12, 15, 18, 20, 20, 21, 24, 27, 30);
    assertThat(lines("ENERGY: 18 ")).singleElement().asString().matches(".*\\.\\d{4}");
    assertThat(lines("ENERGY: 21 ")).singleElement().asString().matches(".*\\.\\d{6}");
    assertThat(dcdHeader("out/job.dcd")).containsExactly(2, 4, 4);
    assertThat(dcdHeader("out/warm.dcd.BAK")).containsExactly(5, 4, 4);
    assertThat(dcdHeader("out/warm.dcd")).containsExactly(5, 22, 2);
    assertThat(dcdHeader("out/job.veldcd")).containsExactly(6, 5, 5);
    assertThat(dcdHeader("out/last.veldcd")).containsExactly(2, 25, 5);
    assertThat(stepOf("out/least.xsc")).isEqualTo("10");
    assertThat(stepOf("out/job.restart.xsc")).isEqualTo("10");
    assertThat(stepOf("out/kept/warm.xsc")).isEqualTo("30");
    assertThat(stepOf("out/last.xsc")).isEqualTo("30");
    assertThat(folder.resolve("out/job.coor")).doesNotExist();

    assertThat(lines("TCL:"))
        .containsSubsequence(
            "TCL: before",
            "TCL: Minimizing for 10 steps",
            "TCL: Setting parameter firsttimestep to 0",
            "TCL: two",
            "TCL: lines",
            "TCL: Running for 20 steps",
            "TCL: Running for 10 steps",
            "TCL: after");
    assertThat(lines("Info:"))
        .contains(
            "Info: TIMESTEP 0.5",
            "Info: DCD FREQUENCY 4",
            "Info: DCD FIRST STEP 4",
            "Info: 39 ATOMS",
            "Info: LANGEVIN TEMPERATURE 300");
    assertThat(lines("WRITING"))
        .contains(
            "WRITING COORDINATES TO RESTART FILE AT STEP 20",
            "WRITING VELOCITIES TO OUTPUT FILE AT STEP 30");
    assertThat(lines("Info: Benchmark time: 1 CPUs "))
        .hasSize(2)
        .allSatisfy(
            line -> {
              String[] words = line.split(" ", -1);
              double daysPerNs = Double.parseDouble(words[5]) / 86_400 / 0.5e-6;
              assertThat(Double.parseDouble(words[7]) / daysPerNs).isCloseTo(1, within(1e-4));
            });
    assertThat(log.toString(StandardCharsets.UTF_8))
        .containsPattern(
            "WallClock: [\\d.]+  CPUTime: [\\d.]+  Memory: [\\d.]+ MB\\RInfo: End of program\\R$")
        .doesNotContain("NAMD");
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 23, 35})
  void aRestartElsewhereGivesTheSameFilesAndLog(int savedAt) throws IOException {
    List<StepEnergies> whole = run(small(), SCRIPT, "whole");
    List<String> printed = lines("TCL:");
    Path saved = folder.resolve("saved");
    run(small().steps(savedAt + 3).checkpointTo(saved).checkpointEvery(savedAt), SCRIPT, "parts");
    Path checkpoint = saved.resolve("step-%010d.checkpoint".formatted(savedAt));
    log.reset();

    assertThat(
            run(
                MdRun.on("mesh:3", 1, "random").jvms(2).chaos(1).restartFrom(checkpoint),
                SCRIPT,
                "parts"))
        .isEqualTo(whole);
    assertThat(printed).endsWith(lines("TCL:").toArray(String[]::new));
    for (String file :
        List.of("job.dcd", "warm.dcd", "job.veldcd", "last.veldcd", "last.coor", "kept/warm.xsc")) {
      assertThat(folder.resolve("parts/" + file))
          .hasSameBinaryContentAs(folder.resolve("whole/" + file));
    }
  }

  @Test
  void renumberingRepeatsNoRandomForceButRestartsARamp() throws IOException {
    String bath =
        "source sample.namd; outputName job; langevin on; langevinTemp 300; langevinDamping 50; run 10; %s; run 10";
    assertThat(run(small(), bath.formatted("firsttimestep 0"), "out"))
        .isEqualTo(run(small(), bath.formatted(""), "out"));

    String ramp =
        "source sample.namd; outputName job; reassignFreq 10; reassignTemp 0; reassignIncr 100; run 10; firsttimestep 0; run 0";
    assertThat(run(small(), ramp, "out").get(1).temperature()).isZero();
    assertThat(run(small(), ramp.replace("firsttimestep 0", ""), "out").get(1).temperature())
        .isBetween(50.0, 150.0);
  }

  @Test
  void anElectricFieldFollowsTheNewNumbers() throws IOException {
    // The field turns round in 10 steps.
    String field =
        "source sample.namd; outputName job; eFieldOn on; eField 1 0 0; eFieldFreq 100; run 10; firsttimestep 0; run 0";
    double turned = run(small(), field.replace("firsttimestep 0", ""), "out").get(1).misc();
    assertThat(Math.abs(turned)).isGreaterThan(0.1);
    assertThat(run(small(), field, "out").get(1).misc()).isCloseTo(-turned, within(1e-6));
  }

  @Test
  void aPistonTakesUpGroupPressureBetweenStages() throws IOException {
    String piston =
        """
        source sample.namd; outputName job
        cellBasisVector1 24 0 0; cellBasisVector2 0 24 0; cellBasisVector3 0 0 24
        langevinPistonTarget 1; langevinPistonPeriod 100; langevinPistonDecay 50; langevinPistonTemp 300
        %s; run 10; langevinPiston on; %s; run 10
        """;
    assertThat(run(small(), piston.formatted("", "useGroupPressure on"), "out"))
        .isEqualTo(run(small(), piston.formatted("useGroupPressure on", ""), "out"))
        .isNotEqualTo(run(small(), piston.formatted("", ""), "out"));
  }
}
