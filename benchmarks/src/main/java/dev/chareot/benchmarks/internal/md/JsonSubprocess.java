package dev.chareot.benchmarks.internal.md;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chareot.benchmarks.ChareotLauncher;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Runs another process to its end, and reads the JSON that it wrote. Its standard error goes to the
 * user.
 */
final class JsonSubprocess {
  private static final int BAD_INPUT = 2;
  private static final List<String> VECTOR_OPTIONS =
      List.of(
          "--add-modules=jdk.incubator.vector", "-Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0");

  private JsonSubprocess() {}

  /** Runs a {@code chareot} command with the Vector API options that {@code run md} gets. */
  static JsonNode runChareot(ChareotLauncher launcher, List<String> arguments) {
    return withResultFile(
        result -> {
          List<String> command = new ArrayList<>(arguments);
          command.addAll(List.of("--json", result.toString()));
          return launcher
              .command(VECTOR_OPTIONS, command)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        },
        "chareot " + String.join(" ", arguments));
  }

  static JsonNode runForJson(List<String> command) {
    return withResultFile(
        result -> new ProcessBuilder(command).redirectOutput(result.toFile()),
        String.join(" ", command));
  }

  private static JsonNode withResultFile(Function<Path, ProcessBuilder> process, String label) {
    try {
      Path result = Files.createTempFile("chareot-bench", ".json");
      try {
        int status =
            await(process.apply(result).redirectError(ProcessBuilder.Redirect.INHERIT).start());
        if (status != 0) {
          String message = "'" + label + "' ended with status " + status;
          throw status == BAD_INPUT
              ? new BadInputException(message)
              : new RunFailedException(message, null);
        }
        return new ObjectMapper().readTree(result.toFile());
      } finally {
        Files.delete(result);
      }
    } catch (IOException failed) {
      throw new RunFailedException("'" + label + "' gave no result: " + failed.getMessage(), null);
    }
  }

  /** Waits for the child. If the benchmark is stopped, a shutdown hook ends the child too. */
  private static int await(Process child) {
    Runtime.getRuntime().addShutdownHook(new Thread(child::destroy));
    return child.onExit().join().exitValue();
  }
}
