package dev.chareot.cli.internal.console;

import dev.chareot.balancers.Effort;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Placement;
import picocli.CommandLine;

/** The rules by which every command's flags are read. */
public final class FlagParsers {
  private FlagParsers() {}

  /**
   * A parser for one command.
   *
   * @param passesWordsOn whether the words that it does not know are its program's
   */
  public static CommandLine of(Subcommand command, boolean passesWordsOn) {
    return new CommandLine(command)
        .setUnmatchedOptionsArePositionalParams(passesWordsOn)
        .setPosixClusteredShortOptionsAllowed(!passesWordsOn)
        .setExpandAtFiles(false)
        .registerConverter(Placement.class, new EnumConverter<>(Placement.class))
        .registerConverter(Effort.class, new EnumConverter<>(Effort.class))
        .registerConverter(LoadSource.class, new EnumConverter<>(LoadSource.class));
  }
}
