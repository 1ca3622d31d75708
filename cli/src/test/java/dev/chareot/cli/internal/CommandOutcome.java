package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.cli.internal.console.ConsoleStreams;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;

/** What a command, run in this JVM, printed and returned. */
record CommandOutcome(int status, String out, String err) {
  /** Runs a command line that is split at spaces, followed by words that are not. */
  static CommandOutcome of(String line, Object... more) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] arguments =
        Stream.concat(Stream.of(line.split(" ")), Stream.of(more).map(String::valueOf))
            .filter(word -> !word.isEmpty())
            .toArray(String[]::new);
    int status =
        CommandDispatcher.execute(
            new ConsoleStreams(printing(out), printing(err), false), arguments);
    return new CommandOutcome(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  CommandOutcome succeeded() {
    assertThat(status).as(err).isZero();
    return this;
  }

  private static PrintStream printing(ByteArrayOutputStream bytes) {
    return new PrintStream(bytes, true, StandardCharsets.UTF_8);
  }
}
