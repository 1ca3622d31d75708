package dev.chareot.cli.internal.console;

import dev.chareot.runtime.BadInputException;
import java.util.function.Supplier;

/** Turns a library's {@link IllegalArgumentException} into an error in the user's input. */
public final class InputErrors {
  private InputErrors() {}

  /** As {@link #of}, for an action without a result. */
  public static void check(String prefix, Runnable action) {
    of(
        prefix,
        () -> {
          action.run();
          return action;
        });
  }

  /**
   * Returns the action's result. If it rejects an argument, throws a {@link BadInputException}
   * whose message starts with the prefix.
   */
  public static <T> T of(String prefix, Supplier<T> action) {
    try {
      return action.get();
    } catch (IllegalArgumentException refused) {
      throw new BadInputException(prefix + refused.getMessage());
    }
  }
}
