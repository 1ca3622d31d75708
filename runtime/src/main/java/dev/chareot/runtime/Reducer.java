package dev.chareot.runtime;

/**
 * Combines contributions, in any order and grouping. It travels with partial results, so write it
 * as an enum or a record. {@link Reducers} has the usual ones.
 *
 * @param <T> the type of the contributions and the result
 */
public interface Reducer<T> {
  /** Starts a partial result from one contribution: a copy, unless the type is immutable. */
  T copy(T value);

  /**
   * Adds a value to a partial result, which it may change and return. It must not keep the value's
   * mutable parts.
   */
  T combine(T partial, T value);
}
