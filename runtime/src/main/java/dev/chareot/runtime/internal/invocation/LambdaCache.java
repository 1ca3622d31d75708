package dev.chareot.runtime.internal.invocation;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Remembers one finding for each lambda class. A finding needs an instance, so it is made late. */
public final class LambdaCache<V> {
  private final ClassValue<AtomicReference<@Nullable V>> slots =
      new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable V> computeValue(Class<?> lambda) {
          return new AtomicReference<>();
        }
      };

  /** The finding for this lambda's class. Threads that race may each make it. */
  public V get(Object lambda, Supplier<V> find) {
    AtomicReference<@Nullable V> slot = slots.get(lambda.getClass());
    V known = slot.get();
    if (known == null) {
      known = find.get();
      slot.set(known);
    }
    return known;
  }
}
