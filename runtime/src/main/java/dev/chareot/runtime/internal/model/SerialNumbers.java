package dev.chareot.runtime.internal.model;

/**
 * Draws serial numbers, from 0 upwards, that no other worker draws. The program's own serial
 * numbers are negative. One worker's thread owns each instance.
 */
public final class SerialNumbers {
  private final int worker;
  private final int workers;
  private long first;
  private long drawn;

  public SerialNumbers(int worker, int workers) {
    this.worker = worker;
    this.workers = workers;
  }

  public long next() {
    return first + drawn++ * workers + worker;
  }

  public long drawn() {
    return drawn;
  }

  /** A number above all that this worker has drawn. */
  public long bound() {
    return first + drawn * workers;
  }

  /** Continues above the numbers that were drawn before a checkpoint. */
  public void startAt(long bound) {
    first = bound;
  }
}
