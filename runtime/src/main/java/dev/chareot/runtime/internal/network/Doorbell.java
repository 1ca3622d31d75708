package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A plain connection to the leader's port, held while joining. Artery only ever retries in silence;
 * this tells an absent leader from one that turns this JVM away.
 */
final class Doorbell implements AutoCloseable {
  private static final int CONNECT_MILLIS = 1000;
  private static final Duration RETRY = Duration.ofMillis(50);

  /** How Artery opens a connection. A plain port waits for more, and one with TLS hangs up. */
  private static final byte[] ARTERY_GREETING = {'A', 'K', 'K', 'A', 1};

  private final InetSocketAddress leader;
  private final Socket socket;

  /** Waits for something to listen at the leader's address. */
  Doorbell(InetSocketAddress leader, Duration patience) {
    this.leader = leader;
    socket = connect(leader, patience);
  }

  /** Whether the host says that nothing listens at this port. */
  static boolean isRefused(InetSocketAddress address) {
    try {
      open(address).close();
      return false;
    } catch (IOException failure) {
      return failure instanceof ConnectException;
    }
  }

  /** Throws if the leader does not have the same keys. Without keys, the answer comes later. */
  void ring(@Nullable Tls tls) {
    try {
      if (tls == null) {
        socket.getOutputStream().write(ARTERY_GREETING);
      } else {
        socket.setSoTimeout((int) Switchboard.SILENCE.toMillis());
        tls.shakeHands(socket);
      }
    } catch (SocketTimeoutException silent) {
      throw unanswered();
    } catch (IOException refused) {
      throw turnedAway(tls == null ? "it hung up" : "it has other keys, or none");
    }
  }

  /** Throws if the leader has hung up on a ring without keys. */
  void requireNotHungUp() {
    try {
      socket.setSoTimeout(1);
      int unused = socket.getInputStream().read();
    } catch (SocketTimeoutException stillOpen) {
      return;
    } catch (IOException reset) {
      // That is one more way to hang up.
    }
    throw turnedAway("it hung up, as it does if it has keys and this JVM has none (--keys)");
  }

  RunFailedException unanswered() {
    return new RunFailedException(
        "what listens at "
            + Endpoints.text(leader)
            + " does not answer: it must be a run that listens at this very address, and it must"
            + " be able to connect back to this JVM",
        null);
  }

  private BadInputException turnedAway(String cause) {
    return new BadInputException("cannot join " + Endpoints.text(leader) + ": " + cause);
  }

  private static Socket connect(InetSocketAddress leader, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (true) {
      try {
        return open(leader);
      } catch (IOException failure) {
        if (System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted()) {
          String cause = "nothing listens at %s (%s)";
          throw new RunFailedException(
              cause.formatted(Endpoints.text(leader), failure.getMessage()), null);
        }
        LockSupport.parkNanos(RETRY.toNanos());
      }
    }
  }

  private static Socket open(InetSocketAddress address) throws IOException {
    Socket socket = new Socket();
    try {
      socket.connect(address, CONNECT_MILLIS);
      return socket;
    } catch (IOException failure) {
      socket.close();
      throw failure;
    }
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException alreadyBroken) {
      // Nothing was to be sent on it any more.
    }
  }
}
