package dev.chareot.runtime;

import java.io.Serializable;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Marks code that each JVM runs for itself, so that no JVM makes or holds more than its share of a
 * job.
 *
 * <pre>{@code
 * job.createArray(Cell.class, shape, InPlace.factory(index -> new CellChare(plan, index)));
 * }</pre>
 *
 * <p>Such code is copied to the other JVMs if the program has already sent or waited, and what it
 * captures must then be movable.
 */
public final class InPlace {
  private InPlace() {}

  /**
   * A factory that each worker calls for its own indices, when the chares start. Calls come from
   * several threads, in any order, and for an array's index perhaps once more, after a restart or
   * in a JVM that joins. So a chare must depend only on its index, and on what the factory has
   * captured.
   *
   * @param <C> the class of the chares
   */
  @FunctionalInterface
  public interface Factory<C extends Chare> extends IntFunction<C>, Serializable {}

  /**
   * A supplier that each JVM calls once, for {@link Job#readOnlyInPlace}.
   *
   * @param <T> the value
   */
  @FunctionalInterface
  public interface Value<T> extends Supplier<T>, Serializable {}

  /** Marks the factory of an array or a group as one that builds each chare where it starts. */
  public static <C extends Chare> Factory<C> factory(Factory<C> factory) {
    return factory;
  }
}
