package dev.chareot.runtime.internal.callbacks;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;

/** Reads what a lambda refers to, without serializing it. */
public final class SerializedLambdas {
  private SerializedLambdas() {}

  /**
   * Describes a lambda or method reference.
   *
   * @param rule the complaint if it is neither
   */
  public static SerializedLambda describe(Serializable lambda, String rule) {
    try {
      Method describe = lambda.getClass().getDeclaredMethod("writeReplace");
      describe.setAccessible(true);
      return (SerializedLambda) describe.invoke(lambda);
    } catch (ReflectiveOperationException | ClassCastException notALambda) {
      throw new IllegalArgumentException(rule, notALambda);
    }
  }
}
