package dev.chareot.runtime;

/**
 * A constant with one copy in each JVM. The handle is what moves with a chare.
 *
 * @param <T> the type of the value
 */
public interface ReadOnly<T> {
  /** The value, which nobody may change. See {@link JvmLocal} for caches. */
  T get();
}
