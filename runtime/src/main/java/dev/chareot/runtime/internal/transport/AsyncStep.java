package dev.chareot.runtime.internal.transport;

import java.util.List;

/**
 * Work on the root that may have to wait for other workers. It takes a callback, and not a future,
 * so that a failure reaches the worker's loop and ends the run.
 */
@FunctionalInterface
public interface AsyncStep {
  /** Starts the work, and runs {@code done} on this thread once it is finished. */
  void start(Runnable done);

  /** Steps that run one after another. */
  static AsyncStep sequence(List<? extends AsyncStep> steps) {
    return steps.isEmpty()
        ? Runnable::run
        : done -> steps.get(0).start(() -> sequence(steps.subList(1, steps.size())).start(done));
  }
}
