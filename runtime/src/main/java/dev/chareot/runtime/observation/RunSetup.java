package dev.chareot.runtime.observation;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.LoadSource;

/** What a run starts with. */
public interface RunSetup {
  /** The modelled machine. If JVMs claim nodes, it has only the nodes that they hold. */
  Machine machine();

  /** The number of workers, in all JVMs together. */
  int workers();

  /** The number of JVMs. */
  default int jvms() {
    return 1;
  }

  /** Where the JVMs sit. */
  default ClusterLayout cluster() {
    return ClusterLayout.NONE;
  }

  /** The name of the balancing strategy. */
  String balancer();

  /** What a chare's load is. Measured loads are in nanoseconds. */
  LoadSource load();

  /** Whether the run is in the simulator, whose clock is not real. */
  boolean simulated();
}
