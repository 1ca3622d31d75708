package dev.chareot.runtime.internal.invocation;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Caches one value for each lambda class. Unlike a {@link ClassValue}, it computes the value from
 * an instance.
 */
final class LambdaCache<V> {
  private final ClassValue<AtomicReference<@Nullable V>> slots =
      new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable V> computeValue(Class<?> lambda) {
          return new AtomicReference<>();
        }
      };

  /** Returns the value for this lambda's class. Threads that race may each compute it. */
  V get(Object lambda, Supplier<V> find) {
    AtomicReference<@Nullable V> slot = slots.get(lambda.getClass());
    V known = slot.get();
    if (known == null) {
      known = find.get();
      slot.set(known);
    }
    return known;
  }
}
