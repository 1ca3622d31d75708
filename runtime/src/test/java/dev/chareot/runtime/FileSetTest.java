package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSetTest {
  @TempDir Path folder;
  private final FileSet files = new FileSet();

  @Test
  void knowsAFileByAnyPathToIt() throws IOException {
    Path inner = Files.createDirectories(folder.resolve("a/b"));
    Path file = Files.createFile(folder.resolve("a/data"));
    Path linkedFolder = Files.createSymbolicLink(folder.resolve("linked"), inner);

    assertThat(files.add(file)).isTrue();
    assertThat(files.contains(Path.of("").toAbsolutePath().relativize(file))).isTrue();
    assertThat(files.contains(linkedFolder.resolve("../data"))).isTrue();
    assertThat(files.contains(Files.createLink(folder.resolve("hard"), file))).isTrue();
    assertThat(files.add(Files.createSymbolicLink(folder.resolve("soft"), file))).isFalse();
    assertThat(files.contains(Files.createFile(folder.resolve("data")))).isFalse();
  }

  @Test
  void knowsAFileThatDoesNotExistYet() throws IOException {
    Path linkedFolder = Files.createSymbolicLink(folder.resolve("linked"), folder);
    files.add(folder.resolve("new"));

    assertThat(files.contains(linkedFolder.resolve("./new"))).isTrue();
    assertThat(files.contains(Files.createSymbolicLink(folder.resolve("dangling"), Path.of("new"))))
        .isTrue();
    assertThat(files.contains(Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"))))
        .isFalse();
  }
}
