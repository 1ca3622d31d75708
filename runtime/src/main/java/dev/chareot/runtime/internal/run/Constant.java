package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.ReadOnly;

/**
 * A read-only value. One that is made after the setup reaches other JVMs a little after its number.
 */
public final class Constant<T> implements ReadOnly<T>, Shared {
  private final int number;
  private T value;

  Constant(int number, T value) {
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

  void define(T defined) {
    value = defined;
  }
}
