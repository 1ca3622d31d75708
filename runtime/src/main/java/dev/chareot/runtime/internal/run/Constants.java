package dev.chareot.runtime.internal.run;

import java.util.ArrayList;
import java.util.List;

/** A run's read-only values, in the order that the program made them. */
public final class Constants {
  private final boolean findable;
  private final List<Constant<?>> kept = new ArrayList<>();
  private int count;

  /** Values are kept for the whole run only if another JVM or a checkpoint may name them. */
  Constants(boolean findable) {
    this.findable = findable;
  }

  synchronized <T> Constant<T> add(T value) {
    Constant<T> constant = new Constant<>(count++, value);
    if (findable) {
      kept.add(constant);
    }
    return constant;
  }

  public synchronized Constant<?> numbered(int number) {
    return kept.get(number);
  }

  public synchronized int count() {
    return count;
  }
}
