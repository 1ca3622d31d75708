package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job whose absolute output paths are those of another machine. */
class ForeignOutputPathsTest {
  @TempDir Path folder;

  /** Nobody can write below a plain file, not even root. */
  @BeforeEach
  void nameFoldersBelowAFile() throws IOException {
    MdRun.copySampleTo(folder);
    Files.writeString(
        folder.resolve("sample.namd"),
        """
        outputName {%1$s/a/job}
        DCDfile {%1$s/b/frames.dcd}
        XSTfile {%2$s/cells.xst}
        DCDfreq 1
        XSTfreq 1
        run 1
        output {%1$s/early}
        """
            .formatted(folder.resolve("sample.psf"), folder.resolve("new")),
        StandardOpenOption.APPEND);
  }

  @Test
  void theOutputFolderTakesOnlyWhatCannotBeWritten() {
    run("--output-dir", folder.resolve("out").toString());

    assertThat(folder.resolve("out").toFile().list())
        .contains("job.coor", "frames.dcd", "early.coor")
        .doesNotContain("cells.xst");
    assertThat(folder.resolve("new/cells.xst")).exists();
  }

  @Test
  void withoutAnOutputFolderTheRefusalAsksForOne() {
    assertThatThrownBy(this::run).hasMessageContainingAll("cannot write", "--output-dir");
  }

  private void run(String... options) {
    List<String> arguments =
        new ArrayList<>(MdRun.arguments(folder.resolve("sample.namd"), "scalar", List.of()));
    arguments.addAll(List.of(options));
    MdRun.of(MdRun.on("mesh:1", 1, "none"), arguments);
  }
}
