package dev.chareot.runtime.cluster;

import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Program;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Has a runtime follow a leader on a thread of its own. */
final class Joiner {
  private Joiner() {}

  /** The future completes when the runtime has left and is closed. */
  static CompletableFuture<Void> serve(
      Chareot runtime, InetSocketAddress leader, Function<String, Program<?>> programs) {
    return CompletableFuture.runAsync(
        () -> {
          try (runtime) {
            runtime.join(leader, programs);
          }
        },
        task -> new Thread(task, "follower").start());
  }
}
