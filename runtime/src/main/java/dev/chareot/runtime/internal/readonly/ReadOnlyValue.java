package dev.chareot.runtime.internal.readonly;

import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.internal.model.SharedHandle;

/**
 * The implementation of {@link ReadOnly}. A value that is made after the setup reaches other JVMs
 * in two steps, first its number and then its contents.
 */
public final class ReadOnlyValue<T> implements ReadOnly<T>, SharedHandle {
  private final int number;
  private T value;

  ReadOnlyValue(int number, T value) {
    this.number = number;
    this.value = value;
  }

  public int number() {
    return number;
  }

  @Override
  public T get() {
    return value;
  }

  public void define(T defined) {
    value = defined;
  }
}
