package dev.chareot.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A computation made of chares. {@code chareot run CLASS} and {@link Chareot#run} both start it.
 *
 * @param <R> the result, which {@code --json} writes under {@code result}
 */
@FunctionalInterface
public interface Program<R extends @Nullable Object> {
  /**
   * Creates chares, sets them going and waits for their answer, on the thread that started the run.
   * After it returns, the run goes on until the chares have nothing left to do.
   */
  R run(Job job) throws Exception;

  /**
   * The part of some arguments that decides what is computed. A restart is refused unless this
   * equals what the checkpoint's arguments give. By default it is all of them.
   */
  default Object workload(List<String> arguments) {
    return arguments;
  }

  /**
   * Whether runs are meant as independent samples. If so, and the user gives neither a seed nor
   * {@code --chaos}, {@link Job#seed} is drawn afresh for each run, and the program should show it.
   * Otherwise it is 1 by default.
   */
  default boolean wantsFreshSeed() {
    return false;
  }

  /** Describes the program's own arguments, for {@code chareot run NAME --help}. */
  default String help() {
    return "";
  }
}
