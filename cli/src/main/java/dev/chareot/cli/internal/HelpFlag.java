package dev.chareot.cli.internal;

import picocli.CommandLine.Option;

/** The flag that every command has. */
final class HelpFlag {
  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean requested;
}
