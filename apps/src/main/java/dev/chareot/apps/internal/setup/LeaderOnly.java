package dev.chareot.apps.internal.setup;

import dev.chareot.runtime.Job;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that is made when it is first wanted. Get it only in a source of {@link Job#fromLeader}
 * or after the setup, and no other JVM than the leader ever makes it.
 */
public final class LeaderOnly<T> implements Supplier<T> {
  private final Supplier<T> source;
  private @Nullable T value;

  public LeaderOnly(Supplier<T> source) {
    this.source = source;
  }

  @Override
  public T get() {
    if (value == null) {
      value = source.get();
    }
    return value;
  }

  /** Acts on the value, without making it. */
  public void ifMade(Consumer<T> action) {
    if (value != null) {
      action.accept(value);
    }
  }

  /** Lets go of a value that has served its purpose. */
  public void release() {
    value = null;
  }
}
