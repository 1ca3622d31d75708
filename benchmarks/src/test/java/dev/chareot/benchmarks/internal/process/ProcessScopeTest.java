package dev.chareot.benchmarks.internal.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs({OS.LINUX, OS.MAC})
class ProcessScopeTest {
  @Test
  void closingEndsAChildAndItsOwnAndDeletesTheFiles() throws Exception {
    ProcessScope scope = ProcessScope.open();
    Process child;
    ProcessHandle grandchild;
    try (scope) {
      Files.writeString(scope.folder().resolve("result"), "text");
      child = scope.start(new ProcessBuilder("sh", "-c", "sleep 60 & echo $!; wait"));
      grandchild = ProcessHandle.of(Long.parseLong(child.inputReader().readLine())).orElseThrow();
    }

    assertThat(child.isAlive()).isFalse();
    // An orphan that has been killed has no command, though it may not have been reaped yet.
    await().until(() -> grandchild.info().command().isEmpty());
    assertThat(scope.folder()).doesNotExist();
    assertThatThrownBy(() -> scope.start(new ProcessBuilder("true")))
        .hasMessageContaining("stopped");
  }

  @Test
  void aChildsStatusTellsBadInputFromAFailure() throws IOException {
    try (ProcessScope scope = ProcessScope.open()) {
      Process refusing = scope.start(new ProcessBuilder("sh", "-c", "exit 2"));
      Process failing = scope.start(new ProcessBuilder("sh", "-c", "exit 1"));

      assertThatThrownBy(() -> ProcessScope.awaitSuccess(refusing, "child", () -> ": why"))
          .isInstanceOf(BadInputException.class)
          .hasMessage("'child' ended with status 2: why");
      assertThatThrownBy(() -> ProcessScope.awaitSuccess(failing, "child", () -> ""))
          .isInstanceOf(RunFailedException.class);
    }
  }
}
