package dev.chareot.cli.internal.machines;

import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that name the machine that a program's steps run on, or are mapped to. */
public final class MachineFlags {
  /** The limit for the fair model, whose time grows with the square of the messages in flight. */
  private static final int MAX_FAIR_NODES = 1024;

  @Option(
      names = "--machine",
      paramLabel = "MACHINE",
      description = {
        "The modelled machine, such as torus:8x8x8, a file, or Slurm's topology.conf.",
        "A run's default is a processor a worker; a recording's is its own."
      })
  @Nullable String spec;

  @Option(
      names = "--cores-per-node",
      paramLabel = "N",
      description = "Processors on each node of --machine (default: 1).")
  @Nullable Integer coresPerNode;

  @Mixin NetworkFlags network = new NetworkFlags();

  /** The machine that {@code --machine} names, if it is given. */
  public Optional<Machine> named(ConsoleStreams streams) {
    if (spec == null && coresPerNode != null) {
      throw new BadInputException("--cores-per-node needs --machine");
    }
    int cores = Objects.requireNonNullElse(coresPerNode, 1);
    return Optional.ofNullable(spec)
        .map(name -> forSteps(() -> network.machine(name, cores, streams)));
  }

  /**
   * Rebuilds a recorded run's machine, applying the settings that the run changed and then those of
   * the flags.
   */
  public Machine withChanges(Machine recorded) {
    if (recorded.network().isEmpty()) {
      requireNoChanges();
      return recorded;
    }
    return forSteps(() -> recorded.withSettings(network.settings()));
  }

  /** Refuses flags that have no machine to change. */
  public void requireNoChanges() {
    if (!network.settings().isEmpty()) {
      throw new BadInputException(
          "--model, --registration, --processor-speed and --machine-option need --machine");
    }
  }

  private Machine forSteps(Supplier<Machine> reader) {
    Machine machine = InputErrors.of("--machine: ", reader);
    if ("fair".equalsIgnoreCase(network.model) && machine.nodes() > MAX_FAIR_NODES) {
      throw new BadInputException(
          "--model fair predicts steps on at most %d nodes; use backlog".formatted(MAX_FAIR_NODES));
    }
    return machine;
  }
}
