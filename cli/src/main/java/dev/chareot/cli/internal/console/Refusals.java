package dev.chareot.cli.internal.console;

import dev.chareot.runtime.BadInputException;
import java.util.function.Supplier;

/** Passes on a library's refusal of the user's input. */
public final class Refusals {
  private Refusals() {}

  /** As {@link #of}, for an action without a result. */
  public static void check(String prefix, Runnable action) {
    of(
        prefix,
        () -> {
          action.run();
          return action;
        });
  }

  /** The action's result. Its {@link IllegalArgumentException} is bad input, with this prefix. */
  public static <T> T of(String prefix, Supplier<T> action) {
    try {
      return action.get();
    } catch (IllegalArgumentException refused) {
      throw new BadInputException(prefix + refused.getMessage());
    }
  }
}
