package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.InstantiatorStrategy;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * Makes the objects that arrive. No constructor of the program's runs, even one without arguments.
 */
final class Instantiators implements InstantiatorStrategy {
  /** Each costs a generated class, so all codecs share them. */
  private static final ClassValue<ObjectInstantiator<?>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected ObjectInstantiator<?> computeValue(Class<?> type) {
          InstantiatorStrategy strategy =
              MovingFields.isPlatform(type)
                  ? new DefaultInstantiatorStrategy()
                  : new StdInstantiatorStrategy();
          return strategy.newInstantiatorOf(type);
        }
      };

  @Override
  @SuppressWarnings("unchecked") // Each class has its own.
  public <T> ObjectInstantiator<T> newInstantiatorOf(Class<T> type) {
    return (ObjectInstantiator<T>) BY_CLASS.get(type);
  }
}
