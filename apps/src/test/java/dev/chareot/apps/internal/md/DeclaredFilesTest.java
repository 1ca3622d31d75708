package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.apps.internal.Runs;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeclaredFilesTest {
  @TempDir Path folder;
  private Path config;

  @BeforeEach
  void writeJob() throws IOException {
    MdRun.copySampleTo(folder);
    config =
        Files.writeString(
            folder.resolve("job.conf"), "source sample.namd\noutputName out; restartFreq 20\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"job.conf", "sample.namd", "sample.psf", "sample.pdb", "sample.prm"})
  void aRestartRefusesAnyFileOfTheJobThatHasChanged(String name) throws IOException {
    run(toStep(20).checkpointTo(folder.resolve("saved")));
    Files.writeString(folder.resolve(name), "\n", StandardOpenOption.APPEND);

    assertThatThrownBy(() -> run(toStep(40).restartFrom(folder.resolve("saved"))))
        .hasMessageContaining(name + " has changed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.coor", "out.restart.coor", "out.restart.coor.old"})
  void aJobThatReplacesItsOwnStartRestarts(String name) {
    run(toStep(40));
    String[] start = {"--set", "binCoordinates=" + name};
    run(toStep(40).checkpointTo(folder.resolve("saved")), start);

    assertThat(run(toStep(60).restartFrom(folder.resolve("saved")), start)).isEqualTo(60);
  }

  @Test
  void aStateFileMayReplaceNoInputButTheStart() throws IOException {
    Files.copy(folder.resolve("sample.prm"), folder.resolve("out.xsc"));

    assertThatThrownBy(() -> run(toStep(20), "--set", "parameters=out.xsc"))
        .hasMessageContaining("out.xsc: it would overwrite an input");
  }

  @Test
  void theForcesReplaceEarlierForcesButNoOtherKindOfFile() throws IOException {
    Path other = Files.copy(config, folder.resolve("other.conf"));
    String forces = folder.resolve("forces").toString();

    run(toStep(0), "--forces", forces);
    run(toStep(0), "--forces", forces);
    assertThatThrownBy(() -> run(toStep(0), "--forces", other.toString()))
        .hasMessageContaining("is not a list of forces");
    assertThat(other).hasSameBinaryContentAs(config);
  }

  private static Settings toStep(int step) {
    return new Settings().workers(1).steps(step);
  }

  private int run(Settings settings, String... more) {
    String[] arguments =
        Stream.concat(Stream.of(config.toString()), Stream.of(more)).toArray(String[]::new);
    return Runs.run(settings, new MolecularDynamics(), arguments).steps();
  }
}
