package dev.chareot.runtime.internal.coordination;

/**
 * The states of one attempt of a run. At a barrier, the run passes through its states in the order
 * of their declaration.
 */
public enum RunState {
  /** No chare has been created or restored yet. */
  STARTING,

  /** The chares take steps. */
  RUNNING,

  /** At a barrier: the workers hand in the loads and traffic of the phase that ends there. */
  MEASURING,

  /** At a barrier: a strategy decides, and chares migrate. */
  BALANCING,

  /** At a barrier: messages drain, and the chares are saved. */
  CHECKPOINTING,

  /**
   * At a barrier: the chares go on to the workers of a new roster, or the run ends because the user
   * has asked for that.
   */
  REGROUPING,

  /**
   * The program has returned and the run is quiescent: the last phase is measured and the run is
   * checked.
   */
  FINISHING;

  boolean isAtBarrier() {
    return compareTo(RUNNING) > 0 && this != FINISHING;
  }

  boolean canEnter(RunState next) {
    return switch (this) {
      case STARTING -> next == RUNNING;
      case RUNNING -> next.isAtBarrier() || next == FINISHING;
      case MEASURING, BALANCING, CHECKPOINTING, REGROUPING ->
          next == RUNNING || (next.isAtBarrier() && next.compareTo(this) > 0);
      case FINISHING -> false;
    };
  }
}
