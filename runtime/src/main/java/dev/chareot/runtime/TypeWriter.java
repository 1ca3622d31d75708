package dev.chareot.runtime;

import java.io.ObjectOutput;

/**
 * Writes a value that could not move otherwise. See {@link Job#registerSerializer}.
 *
 * @param <T> the type of the value
 */
@FunctionalInterface
public interface TypeWriter<T> {
  /** Writes the value's state, as primitives and as objects that can move. */
  void write(T value, ObjectOutput out) throws Exception;
}
