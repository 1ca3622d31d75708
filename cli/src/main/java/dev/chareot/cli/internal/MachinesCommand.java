package dev.chareot.cli.internal;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Lists the kinds of machine, a line each, name first. */
@Command(name = "machines", description = "List the kinds of machine.")
final class MachinesCommand implements Subcommand {
  private static final String KINDS =
      """
      mesh         a grid of any number of dimensions that does not wrap, such as mesh:16x16
      torus        a grid whose every dimension wraps round, such as torus:8x8x8
      """;

  @Mixin HelpFlag help = new HelpFlag();

  @Override
  public void run(Streams streams) {
    streams.out().print(KINDS);
  }
}
