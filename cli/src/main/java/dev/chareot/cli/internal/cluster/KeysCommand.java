package dev.chareot.cli.internal.cluster;

import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.runtime.ClusterKeys;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Makes a cluster's keys. */
@Command(
    name = "keys",
    description = "Make keys for a cluster, to use in place of your own in ~/.chareot/keys.",
    footer = "  chareot keys ~/.chareot-keys")
public final class KeysCommand implements Subcommand {
  @Parameters(paramLabel = "DIR", description = "A folder for them; keys are never overwritten.")
  Path folder = Path.of("");

  @Mixin HelpFlag help = new HelpFlag();

  @Override
  public void run(ConsoleStreams streams) {
    ClusterKeys.create(folder);
    streams
        .out()
        .printf(
            "Made keys in %s. Give every JVM --keys with that folder or a copy.%n"
                + "Whoever can read it can join the cluster, so keep it private.%n",
            folder);
  }
}
