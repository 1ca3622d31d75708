package dev.chareot.runtime.internal.serialization.graph;

/** Names classes in the paths that error messages give. */
public final class ErrorPathNames {
  private ErrorPathNames() {}

  /** The simple name or, for a class that has none, the name without its package. */
  public static String of(Class<?> type) {
    String name = type.getName();
    return type.isAnonymousClass()
        ? name.substring(name.lastIndexOf('.') + 1)
        : type.getSimpleName();
  }
}
