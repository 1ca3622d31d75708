package dev.chareot.runtime;

import java.io.ObjectInput;

/**
 * Rebuilds what a {@link TypeWriter} wrote.
 *
 * @param <T> the type of the value
 */
@FunctionalInterface
public interface TypeReader<T> {
  /** Reads the state in the order that it was written, and returns the value. */
  T read(ObjectInput in) throws Exception;
}
