package dev.chareot.runtime.internal.assembly;

/** Work that a host drives a little at a time. One thread at a time may do so. */
public interface Steppable {
  /** Says that this thread is about to call {@link #step}. */
  void enter();

  /**
   * Does a little work.
   *
   * @param maxTasks how many very brief tasks may run in a row
   * @return false if there is nothing to do until another envelope arrives
   */
  boolean step(int maxTasks);

  /** Says that this thread has stopped stepping, for now. */
  void exit();

  /**
   * Whether the run has ended, failed or gone on to other workers, so that there will never be more
   * to do.
   */
  boolean isOver();

  /** Called once, after the last step. */
  void close();
}
