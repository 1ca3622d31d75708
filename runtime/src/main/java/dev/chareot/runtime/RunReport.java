package dev.chareot.runtime;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.observation.ClusterLayout;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a finished run returned and measured.
 *
 * @param <R> the program's result
 */
public interface RunReport<R extends @Nullable Object> {
  /** What the program returned. */
  R result();

  /** The machine that it ended on. If JVMs claimed nodes, it has only the nodes that they held. */
  Machine machine();

  /** The number of workers in all JVMs, which is never more than the number of processors. */
  int workers();

  /** The number of JVMs that the run ended on. */
  default int jvms() {
    return 1;
  }

  /** Where those JVMs sat. */
  default ClusterLayout cluster() {
    return ClusterLayout.NONE;
  }

  /** The number of chares created. */
  long chares();

  /** The number of steps taken. */
  int steps();

  /** The wall time of a step over the second half of the run, balancing included. */
  double wallMsPerStep();

  /**
   * The phases, in order. There is at least one. Past 65,536, older neighbours are joined into one
   * entry, with the mean over their steps and the sum of their migrations and balancing time.
   */
  List<Phase> phases();

  /**
   * What balancing cost and bought, and what limits the run. It is empty if the run had too few
   * steps to time.
   */
  default Optional<RunSummary> summary() {
    return Optional.empty();
  }
}
