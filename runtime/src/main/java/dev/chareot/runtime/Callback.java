package dev.chareot.runtime;

import java.io.Serializable;

/**
 * Where a value should go: a {@link Channel}, or one call on a proxy with the value as its last
 * argument, such as {@code cells.all()::converged} or {@code sum -> cell.total(step, sum)}.
 *
 * <p>What travels is that call, with the other arguments as they are when the callback is handed
 * over. A lambda that does anything else, such as test the value or change a field, is refused
 * there with an {@link IllegalArgumentException}. A callback may be a chare's field or an entry
 * method's parameter, which makes it a future that any chare can complete.
 *
 * @param <T> the type of the value
 */
@FunctionalInterface
public interface Callback<T> extends Serializable {
  /** Sends the value. */
  void send(T value);
}
