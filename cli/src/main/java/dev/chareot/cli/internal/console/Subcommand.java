package dev.chareot.cli.internal.console;

/** One of the commands, once picocli has filled in its flags. */
public interface Subcommand {
  /** Does the work. {@link CommandFailure} decides what the user sees of an exception. */
  void run(ConsoleStreams streams);

  /** Help that depends on the arguments, shown after the flags. */
  default String moreHelp() {
    return "";
  }
}
