package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Tries the leader's port before this JVM asks to join. Artery only ever retries in silence; this
 * tells an absent leader from one that turns this JVM away.
 */
final class LeaderProbe {
  private static final Duration RETRY = Duration.ofMillis(50);

  /**
   * How many rejected handshakes mean that the keys differ. One does not, because a starting leader
   * opens its port for a moment to try it, and hangs up on any caller.
   */
  private static final int MAX_REFUSALS = 3;

  private LeaderProbe() {}

  /** Waits until a JVM with the same secret listens at the address. */
  static void await(InetSocketAddress leader, Authenticator authenticator, Duration timeout) {
    long leftNanos = timeout.toNanos();
    for (int refusals = 0; ; ) {
      long startNanos = System.nanoTime();
      RunFailedException failure = unanswered(leader);
      try {
        authenticator.connect(leader).close();
        return;
      } catch (ConnectException absent) {
        String cause = "nothing listens at %s (%s)";
        failure =
            new RunFailedException(
                cause.formatted(Endpoints.text(leader), absent.getMessage()), null);
      } catch (SocketTimeoutException notReady) {
        // It may still be starting.
      } catch (IOException refused) {
        if (++refusals == MAX_REFUSALS) {
          throw turnedAway(leader);
        }
      }
      LockSupport.parkNanos(RETRY.toNanos());
      // A try that took longer than it can was suspended, and that time does not count.
      leftNanos -= Math.min(System.nanoTime() - startNanos, BlockingSockets.READ_TIMEOUT.toNanos());
      if (leftNanos < 0 || Thread.currentThread().isInterrupted()) {
        throw failure;
      }
    }
  }

  static RunFailedException unanswered(InetSocketAddress leader) {
    return new RunFailedException(
        "what listens at "
            + Endpoints.text(leader)
            + " does not answer: it must be a run that listens at this very address, and it must"
            + " be able to connect back to this JVM",
        null);
  }

  private static BadInputException turnedAway(InetSocketAddress leader) {
    return new BadInputException(
        ("cannot join %s: it has other keys. It must be a run with --listen, and both must have"
                + " the same --keys, or none and the same ~/%s")
            .formatted(Endpoints.text(leader), UserKeys.FOLDER));
  }
}
