package dev.chareot.runtime.internal.network;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;

/** Blocking connections to another JVM's port, which need none of the network's threads. */
final class BlockingSockets {
  static final Duration READ_TIMEOUT = Duration.ofSeconds(5);
  private static final int CONNECT_MILLIS = 1000;

  /** The first exchange on a connection. It returns the socket to go on with. */
  interface Greeting {
    Socket exchange(Socket socket) throws IOException;
  }

  private BlockingSockets() {}

  /**
   * Connects and greets. Any failure to connect is a {@link ConnectException}, unlike a failure of
   * the greeting.
   */
  static Socket open(InetSocketAddress address, Greeting greeting) throws IOException {
    Socket socket = new Socket();
    try {
      socket.connect(address, CONNECT_MILLIS);
      socket.setSoTimeout((int) READ_TIMEOUT.toMillis());
      return greeting.exchange(socket);
    } catch (IOException failure) {
      socket.close();
      throw socket.isConnected() ? failure : new ConnectException(failure.getMessage());
    }
  }

  /** Whether the host says that nothing listens at this port. */
  static boolean isRefused(InetSocketAddress address) {
    try (Socket socket = new Socket()) {
      socket.connect(address, CONNECT_MILLIS);
      return false;
    } catch (IOException failure) {
      return failure instanceof ConnectException;
    }
  }
}
