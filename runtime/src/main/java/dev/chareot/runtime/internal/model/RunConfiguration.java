package dev.chareot.runtime.internal.model;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunObserver;
import java.io.PrintStream;
import java.security.SecureRandom;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * The settings that a runtime was started with.
 *
 * @param machineNamed false if the machine is just one processor for each worker
 */
public record RunConfiguration(
    Machine machine,
    boolean machineNamed,
    DeploymentSettings deployment,
    OptionalInt steps,
    Placement placement,
    BalancingPolicy balancing,
    CheckpointPolicy checkpoints,
    LoadSource load,
    OptionalLong givenSeed,
    OptionalLong chaos,
    long maxBacklogBytes,
    PrintStream out,
    RunObserver observer) {
  /** The seed of the placement and the strategy. */
  public long seed() {
    return givenSeed.orElse(1);
  }

  /** The seed of a program at its first start. A simulated run must replay, so it draws none. */
  public long seedFor(Program<?> program) {
    return program.wantsFreshSeed() && givenSeed.isEmpty() && chaos.isEmpty()
        ? new SecureRandom().nextInt(1, Integer.MAX_VALUE)
        : seed();
  }

  /**
   * Returns these settings with one processor for each worker, unless the user has named a machine.
   */
  public RunConfiguration forWorkers(int workers) {
    return machineNamed || machine.processors() == workers
        ? this
        : new RunConfiguration(
            Machine.local(workers),
            false,
            deployment,
            steps,
            placement,
            balancing,
            checkpoints,
            load,
            givenSeed,
            chaos,
            maxBacklogBytes,
            out,
            observer);
  }

  /** Whether loads come from timing the chares, and not from what they declare. */
  public boolean measuresLoad() {
    return load == LoadSource.MEASURED;
  }

  /**
   * Returns whether phases' timelines must be recorded, for a network model or for the observer.
   */
  public boolean wantsTimelines() {
    return machine.network().isPresent() || observer.wantsTimelines();
  }
}
