package dev.chareot.cli.internal.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chareot.cli.internal.console.OwnJvm;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Runs another process to its end, for the JSON that it leaves. Its errors reach the user. */
final class Child {
  private static final int BAD_INPUT = 2;
  private static final List<String> VECTOR_OPTIONS =
      List.of(
          "--add-modules=jdk.incubator.vector", "-Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0");

  private Child() {}

  /** Runs a command of this program with the JVM options that the launcher gives {@code run md}. */
  static JsonNode chareot(List<String> arguments) {
    return withResultFile(
        result -> {
          List<String> command = new ArrayList<>(arguments);
          command.addAll(List.of("--json", result.toString()));
          return OwnJvm.command(VECTOR_OPTIONS, command)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        },
        "chareot " + String.join(" ", arguments));
  }

  static JsonNode printingJson(List<String> command) {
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

  /** A benchmark that is stopped takes its child with it. */
  private static int await(Process child) {
    Runtime.getRuntime().addShutdownHook(new Thread(child::destroy));
    return child.onExit().join().exitValue();
  }
}
