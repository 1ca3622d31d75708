package dev.chareot.runtime.internal.run;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.balancing.BalancingPolicy;
import dev.chareot.runtime.internal.checkpoint.CheckpointPolicy;
import java.io.PrintStream;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * The settings that a runtime was started with.
 *
 * @param machineNamed false if the machine is just one processor for each worker
 */
public record Configuration(
    Machine machine,
    boolean machineNamed,
    Deployment deployment,
    OptionalInt steps,
    Placement placement,
    BalancingPolicy balancing,
    CheckpointPolicy checkpoints,
    LoadSource load,
    long seed,
    OptionalLong chaos,
    long maxBacklogBytes,
    PrintStream out,
    RunObserver observer) {
  /** These settings for JVMs that offer so many workers in all. */
  Configuration forWorkers(int workers) {
    return machineNamed || machine.processors() == workers
        ? this
        : new Configuration(
            Machine.local(workers),
            false,
            deployment,
            steps,
            placement,
            balancing,
            checkpoints,
            load,
            seed,
            chaos,
            maxBacklogBytes,
            out,
            observer);
  }
}
