package dev.chareot.cli;

import dev.chareot.cli.internal.CommandDispatcher;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.OutOfMemoryHandler;
import java.util.Locale;

/** The {@code chareot} command. */
public final class Main {
  /** Set by the launcher, since Java cannot tell whether standard error is a terminal. */
  private static final String TERMINAL_PROPERTY = "chareot.terminal";

  private Main() {}

  /** Runs one command and exits: 0 on success, 1 if a run failed, 2 on bad usage or input. */
  public static void main(String[] arguments) {
    OutOfMemoryHandler.install();
    // Scripts read the output, so numbers look the same in every country.
    Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
    ConsoleStreams streams =
        new ConsoleStreams(System.out, System.err, Boolean.getBoolean(TERMINAL_PROPERTY));
    System.exit(CommandDispatcher.execute(streams, arguments));
  }
}
