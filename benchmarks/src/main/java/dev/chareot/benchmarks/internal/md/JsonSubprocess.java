package dev.chareot.benchmarks.internal.md;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chareot.benchmarks.ChareotLauncher;
import dev.chareot.benchmarks.internal.process.ProcessScope;
import dev.chareot.runtime.RunFailedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Runs another process to its end, and reads the JSON that it wrote. Its standard error goes to the
 * user.
 */
final class JsonSubprocess {
  private JsonSubprocess() {}

  /** Runs a {@code chareot} command with the Vector API options that {@code run md} gets. */
  static JsonNode runChareot(ChareotLauncher launcher, List<String> arguments) {
    return withResultFile(
        result -> {
          List<String> command = new ArrayList<>(arguments);
          command.addAll(List.of("--json", result.toString()));
          return launcher
              .command(MdInputs.VECTOR_OPTIONS, command)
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
    try (ProcessScope scope = ProcessScope.open()) {
      Path result = scope.folder().resolve("result.json");
      Process child =
          scope.start(process.apply(result).redirectError(ProcessBuilder.Redirect.INHERIT));
      ProcessScope.awaitSuccess(child, label, () -> "");
      return new ObjectMapper().readTree(result.toFile());
    } catch (IOException failed) {
      throw new RunFailedException("'" + label + "' gave no result: " + failed.getMessage(), null);
    }
  }
}
