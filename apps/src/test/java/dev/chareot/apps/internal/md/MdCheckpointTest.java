package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MdCheckpointTest {

  private static final int STEPS = 30;

  @TempDir Path folder;

  @Test
  void aRestartElsewhereGivesTheSameEnergiesAndTrajectory() {
    List<StepEnergies> whole = run(MdRun.on("torus:2x2", 2, "none").steps(STEPS), "whole");
    Path saved = folder.resolve("saved");
    run(
        MdRun.on("torus:2x2", 2, "none").steps(20).checkpointTo(saved).checkpointEvery(14),
        "parts");

    Settings elsewhere = MdRun.on("mesh:3", 1, "random").jvms(3).chaos(1).balanceEvery(5);
    assertThat(run(elsewhere.steps(STEPS).restartFrom(saved), "parts")).isEqualTo(whole);
    for (String file : List.of("job.dcd", "job.xst", "job.coor", "job.vel")) {
      assertThat(folder.resolve("parts/" + file))
          .hasSameBinaryContentAs(folder.resolve("whole/" + file));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"stochRescale=on langevin=off LJcorrection=on", "tCouple=on LJcorrectionAlt=on"})
  void soDoesARunWithEveryStageThatNeedsTheWholeSystem(String thermostat) {
    String[] keywords =
        (thermostat
                + " stochRescaleTemp=400 stochRescalePeriod=0.1 stochRescaleFreq=7"
                + " tCoupleTemp=400 zeroMomentum=on fullElectFrequency=2"
                + " langevinPiston=on langevinPistonTarget=1 langevinPistonPeriod=400"
                + " langevinPistonDecay=100 langevinPistonTemp=300 useFlexibleCell=on"
                + " surfaceTensionTarget=30")
            .split(" ", -1);
    Path saved = folder.resolve("saved");
    List<StepEnergies> whole =
        run(MdRun.on("torus:2x2", 1, "none").steps(STEPS), "whole", keywords);
    Settings first = MdRun.on("torus:2x2", 2, "random").balanceEvery(3).steps(21);
    run(first.checkpointTo(saved).checkpointEvery(14), "parts", keywords);
    Settings elsewhere = MdRun.on("mesh:3", 1, "random").jvms(2).chaos(1).balanceEvery(5);

    // The first part ends between two of the piston's impulses.
    assertThat(run(elsewhere.steps(STEPS).restartFrom(saved), "parts", keywords)).isEqualTo(whole);
    for (String file : List.of("job.coor", "job.vel", "job.xsc")) {
      assertThat(folder.resolve("parts/" + file))
          .hasSameBinaryContentAs(folder.resolve("whole/" + file));
    }
  }

  @Test
  void aRestartNeverCutsAnotherJobsTrajectory() throws IOException {
    Path saved = folder.resolve("saved");
    run(MdRun.on("torus:2x2", 1, "none").steps(20).checkpointTo(saved).chaos(1), "first");
    byte[] other = new byte[1 << 16];
    Files.write(Files.createDirectory(folder.resolve("second")).resolve("job.dcd"), other);

    run(MdRun.on("torus:2x2", 1, "none").steps(STEPS).restartFrom(saved), "second");

    assertThat(folder.resolve("second/job.dcd.BAK")).hasBinaryContent(other);
  }

  @Test
  void theGoldenCheckpointStillRestarts() throws URISyntaxException {
    Path golden = Path.of(getClass().getResource("/checkpoints/md-version-1.checkpoint").toURI());
    List<StepEnergies> resumed =
        run(MdRun.on("mesh:3", 1, "none").steps(STEPS).restartFrom(golden), "resumed");
    List<StepEnergies> whole = run(MdRun.on("torus:2x2", 1, "none").steps(STEPS), "whole");

    assertThat(resumed).hasSameSizeAs(whole);
    assertThat(resumed.get(STEPS / 2).total())
        .isCloseTo(whole.get(STEPS / 2).total(), within(1e-3));
  }

  @Test
  void aRunThatCameFromFormatOneRestartsFromItsOwnCheckpoint() throws URISyntaxException {
    Path golden = Path.of(getClass().getResource("/checkpoints/md-version-1.checkpoint").toURI());
    Path saved = folder.resolve("saved");
    run(MdRun.on("mesh:3", 1, "none").steps(20).restartFrom(golden).checkpointTo(saved), "twice");
    assertThat(run(MdRun.on("mesh:3", 1, "none").steps(STEPS).restartFrom(saved), "twice"))
        .isEqualTo(run(MdRun.on("mesh:3", 1, "none").steps(STEPS).restartFrom(golden), "once"));
  }

  private List<StepEnergies> run(Settings settings, String output, String... keywords) {
    List<String> overrides = SampleKeywords.goldenJobWith(keywords);
    List<String> arguments = new ArrayList<>(MdRun.arguments(MdRun.sample(), "scalar", overrides));
    arguments.addAll(List.of("--output-dir", folder.resolve(output).toString()));
    return Runs.run(settings, new MolecularDynamics(), arguments.toArray(String[]::new))
        .result()
        .energies();
  }
}
