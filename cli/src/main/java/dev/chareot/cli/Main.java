package dev.chareot.cli;

import dev.chareot.cli.internal.Commands;
import dev.chareot.cli.internal.console.HeapExhaustion;
import dev.chareot.cli.internal.console.Streams;
import java.util.Locale;

/** The {@code chareot} command. */
public final class Main {
  /** Set by the launcher, since Java cannot tell whether standard error is a terminal. */
  private static final String TERMINAL_PROPERTY = "chareot.terminal";

  private Main() {}

  /** Runs one command and exits: 0 on success, 1 if a run failed, 2 on bad usage or input. */
  public static void main(String[] arguments) {
    HeapExhaustion.watch();
    // Scripts read the output, so numbers look the same in every country.
    Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
    Streams streams = new Streams(System.out, System.err, Boolean.getBoolean(TERMINAL_PROPERTY));
    System.exit(Commands.execute(streams, arguments));
  }
}
