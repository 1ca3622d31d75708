package dev.chareot.runtime.internal.serialization;

/** Turns the names in a saved handle into those that today's checkpoints hold. */
public interface NameTranslation {
  /** For bytes that need no translation. */
  NameTranslation NONE = new NameTranslation() {};

  default String type(String savedName) {
    return savedName;
  }

  default String method(Class<?> owner, String savedSignature) {
    return savedSignature;
  }
}
