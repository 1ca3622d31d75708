package dev.chareot.runtime;

/**
 * Carries values from chares to the program, in no promised order.
 *
 * @param <T> the type of the values
 */
public interface Channel<T> extends Callback<T> {
  /**
   * Waits for the next value. Only the program may call it.
   *
   * @throws RunFailedException if the run fails or stalls first
   */
  T take();
}
