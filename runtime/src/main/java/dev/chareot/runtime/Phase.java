package dev.chareot.runtime;

import dev.chareot.machine.Prediction;
import java.util.Optional;

/**
 * A stretch of steps between balancing points. Loads, bytes and times are measured; hops and links
 * are those of the modelled machine.
 */
public interface Phase {
  /** The step that it starts at. */
  int step();

  /** How many steps it has; 0 if no chare calls {@code sync()}. */
  int steps();

  /**
   * The heaviest processor's load over the mean, from the loads seen in this phase. With no named
   * machine, each load is divided by its worker's measured speed.
   */
  double imbalance();

  /** The sum of bytes times hops over the messages of one step. */
  double hopBytes();

  /** Hop-bytes over all bytes, local ones included. */
  double hopsPerByte();

  /** The bytes in one step on the busiest link, in one direction. */
  double maxLinkBytes();

  /** The bytes in one step of broadcasts, each counted once. They are not in the hop-bytes. */
  double broadcastBytes();

  /** The bytes in one step of global reductions' results. They are not in the hop-bytes. */
  double reductionBytes();

  /**
   * The bytes in one step that really passed between JVMs, as they were serialized. They leave out
   * migrations, checkpoints and the runtime's own messages.
   */
  default double bytesBetweenJvms() {
    return 0;
  }

  /** The chares that changed processor to enter this phase. */
  int migrations();

  /** The size of those chares. It is not in the hop-bytes. */
  long migrationBytes();

  /** The wall time for which the chares were held, to enter this phase. */
  double balanceMs();

  /** The wall time of a step, without balancing. */
  double wallMsPerStep();

  /**
   * The time of a step on the modelled machine. It is worked out beside the run, so it may be empty
   * for a while after the phase ends; in a {@link RunReport} it is empty only without a machine.
   */
  default Optional<Prediction> prediction() {
    return Optional.empty();
  }
}
