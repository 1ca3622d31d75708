package dev.chareot.runtime.internal.model;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.observation.ClusterLayout;
import java.io.PrintStream;
import java.security.SecureRandom;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The settings that a runtime was started with or, from {@link #forAttempt}, those of one attempt.
 *
 * @param machineNamed false if the machine is the real one, with a processor for each worker
 * @param crossings null unless the strategy must be told where the JVMs end
 */
public record RunConfiguration(
    Machine machine,
    boolean machineNamed,
    ClusterLayout cluster,
    @Nullable CrossingCosts crossings,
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

  /** Returns these settings on the machine that an attempt's JVMs make. */
  public RunConfiguration forAttempt(
      Machine held, ClusterLayout layout, @Nullable CrossingCosts costs) {
    return new RunConfiguration(
        held,
        machineNamed,
        layout,
        costs,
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
    return predictsSteps() || observer.wantsTimelines();
  }

  /**
   * Whether phases get a predicted time: on a named machine, or on measured links between hosts.
   */
  public boolean predictsSteps() {
    return machine.network().isPresent()
        && (machineNamed || cluster.links().stream().anyMatch(link -> !link.withinHost()));
  }
}
