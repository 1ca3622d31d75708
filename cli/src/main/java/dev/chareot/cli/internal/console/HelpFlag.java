package dev.chareot.cli.internal.console;

import picocli.CommandLine.Option;

/** The flag that every command has. */
public final class HelpFlag {
  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean requested;
}
