package dev.chareot.runtime.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFileLogTest {
  @TempDir Path folder;

  @Test
  void aFileThatIsWrittenIsNoInputThatAStandbyMustHave() throws IOException {
    RunFileLog log = new RunFileLog();
    for (String name : List.of("read", "declared", "changed")) {
      log.addInput(Files.writeString(folder.resolve(name), "123456789"));
    }

    assertThat(log.list().inputs()).isEmpty();
    log.setupEnded();
    log.addOutput(folder.resolve("./declared"));
    Files.setLastModifiedTime(folder.resolve("changed"), FileTime.fromMillis(0));

    // This is the check value of CRC-32C.
    assertThat(log.list().inputs())
        .isEqualTo(Map.of(folder.resolve("read").toString(), 0xE3069283L));
  }
}
