package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.internal.BareFollower;
import dev.chareot.apps.internal.BareFollower.Arrival;
import dev.chareot.apps.internal.Runs;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Only the leader reads and writes the files of a job. */
class LeaderInputTest {
  private static final List<String> JOB =
      SampleKeywords.goldenJobWith(
          "stepsPerCycle=2", "outputEnergies=10", "DCDfreq=10", "XSTfreq=");

  private static final int STEPS = 200;

  @TempDir Path folder;

  @BeforeEach
  void copyTheInputs() throws IOException {
    MdRun.copySampleTo(folder);
  }

  @ParameterizedTest
  @EnumSource
  void aFollowerWithoutTheFilesChangesNoResult(Arrival arrival) {
    assertSameAsOnOneJvm(
        BareFollower.run(arrival, settings(), new MolecularDynamics(), folder, arguments("two")));
  }

  @Test
  void aFollowerWithoutTheFilesTakesPartInARestart() {
    Path saved = folder.resolve("saved");
    BareFollower.run(
        Arrival.AT_THE_START,
        settings().steps(20).checkpointTo(saved),
        new MolecularDynamics(),
        folder,
        arguments("two"));

    assertSameAsOnOneJvm(
        BareFollower.run(
            Arrival.AT_THE_START,
            settings().restartFrom(saved),
            new MolecularDynamics(),
            folder,
            arguments("two")));
  }

  private void assertSameAsOnOneJvm(MolecularDynamics.Result result) {
    assertThat(result)
        .isEqualTo(Runs.run(settings(), new MolecularDynamics(), arguments("one")).result());
    for (String file : List.of("/job.dcd", "/job.coor", "/job.vel", ".forces")) {
      assertThat(folder.resolve("two" + file)).hasSameBinaryContentAs(folder.resolve("one" + file));
    }
  }

  private static Settings settings() {
    return MdRun.on("torus:2x2", 1, "greedy").balanceEvery(2).steps(STEPS);
  }

  private String[] arguments(String output) {
    List<String> arguments =
        new ArrayList<>(MdRun.arguments(folder.resolve("sample.namd"), "scalar", JOB));
    arguments.addAll(List.of("--output-dir", folder.resolve(output).toString()));
    arguments.addAll(List.of("--forces", folder.resolve(output + ".forces").toString()));
    return arguments.toArray(String[]::new);
  }
}
