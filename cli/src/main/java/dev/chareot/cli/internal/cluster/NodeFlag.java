package dev.chareot.cli.internal.cluster;

import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.runtime.NodeSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that says where on the machine a JVM sits. */
public final class NodeFlag {
  @Option(
      names = "--node",
      paramLabel = "LIST",
      description = {
        "The nodes of the run's --machine to hold, such as 3 or 0,2,4-7",
        "(default: this host's if the machine names hosts, or else unclaimed ones)."
      })
  @Nullable String list;

  /** The nodes that were given, if any. */
  public Optional<NodeSet> nodes() {
    return Optional.ofNullable(list)
        .map(text -> InputErrors.of("--node: ", () -> NodeSet.parse(text)));
  }
}
