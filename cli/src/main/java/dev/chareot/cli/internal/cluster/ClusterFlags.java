package dev.chareot.cli.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.NodeSet;
import dev.chareot.runtime.Settings;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of {@code run} for checkpoints and further JVMs. */
public final class ClusterFlags {
  /** More JVMs would only exhaust the host, so a larger number is surely a typo. */
  private static final int MOST_LOCAL_JVMS = 256;

  @Option(
      names = "--checkpoint",
      paramLabel = "DIR",
      description = "Keep checkpoints here. Ctrl-C or SIGTERM then takes one and stops.")
  @Nullable Path checkpoint;

  @Option(
      names = "--checkpoint-every",
      paramLabel = "N",
      description = "Steps between checkpoints; without --checkpoint they are kept in memory.")
  @Nullable Integer checkpointEvery;

  @Option(
      names = "--restart",
      paramLabel = "DIR",
      description = "Go on from this checkpoint, or from the latest in this folder.")
  @Nullable Path restart;

  @Option(names = "--jvms", paramLabel = "N", description = "JVMs on this host (default: 1).")
  int jvms = 1;

  @Option(
      names = "--wait-for",
      paramLabel = "N",
      description = "Start when this many further JVMs have come with 'chareot join'.")
  int waitFor;

  @Mixin NodeFlag node = new NodeFlag();
  @Mixin ListenFlags network = new ListenFlags();

  public Optional<Path> checkpoint() {
    return Optional.ofNullable(checkpoint);
  }

  public Optional<Path> restart() {
    return Optional.ofNullable(restart);
  }

  /** Whether JVMs may join besides those that this one starts. */
  public boolean isOpen() {
    return network.listen != null || waitFor > 0;
  }

  void applyTo(Settings settings, boolean simulated) {
    require(
        jvms >= 1 && jvms <= MOST_LOCAL_JVMS,
        "--jvms must be from 1 to " + MOST_LOCAL_JVMS + ", not " + jvms);
    require(waitFor >= 0, "--wait-for must be 0 or more, not " + waitFor);
    require(!simulated || !isOpen(), "--chaos simulates its JVMs, so none can join from outside");
    require(
        network.keys == null || jvms > 1 || isOpen(),
        "--keys needs --listen, --wait-for or --jvms");
    InputErrors.check(
        "--jvms and --wait-for: ",
        () -> settings.jvms((int) Math.min(Integer.MAX_VALUE, (long) jvms + waitFor)));
    network.applyTo(settings);
    if (checkpoint != null) {
      InputErrors.check("--checkpoint: ", () -> settings.checkpointTo(requireNonNull(checkpoint)));
    }
    if (checkpointEvery != null) {
      int steps = checkpointEvery;
      InputErrors.check("--checkpoint-every: ", () -> settings.checkpointEvery(steps));
    }
    if (restart != null) {
      InputErrors.check("--restart: ", () -> settings.restartFrom(requireNonNull(restart)));
    }
  }

  /**
   * Refuses nodes that the JVMs of this command could not share out, before any is started.
   *
   * @param named gives the run's machine, if it has one
   */
  public void requireNodesFit(Supplier<Optional<Machine>> named) {
    NodeSet nodes = node.nodes().orElse(null);
    if (nodes == null) {
      return;
    }
    Machine machine =
        named.get().orElseThrow(() -> new BadInputException("--node needs --machine"));
    int last = nodes.stream().max().orElseThrow();
    require(
        last < machine.nodes(),
        "--node: %s has no node %d; its last is %d".formatted(machine, last, machine.nodes() - 1));
    require(
        jvms <= nodes.size() * machine.coresPerNode(),
        "--node %s has too few cores for --jvms %d; give more nodes, or more --cores-per-node"
            .formatted(nodes, jvms));
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadInputException(otherwise);
    }
  }
}
