package dev.chareot.cli.internal.console;

import dev.chareot.runtime.BadInputException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses and prints socket addresses in the form that users type. */
public final class SocketAddresses {
  private static final int LAST_PORT = 65_535;
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?:(\\[[^\\]]+]|[^:\\[\\]]+):)?(\\d{1,5})");

  private SocketAddresses() {}

  /** Reads {@code HOST:PORT}, or a port on loopback, that was given to this flag or command. */
  public static InetSocketAddress parse(String flagOrCommand, String text) {
    Matcher parts = HOST_AND_PORT.matcher(text.strip());
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > LAST_PORT) {
      throw new BadInputException(
          flagOrCommand
              + " takes PORT or HOST:PORT, with a port from 0 to 65535, not '"
              + text
              + "'");
    }
    String host = parts.group(1);
    int port = Integer.parseInt(parts.group(2));
    InetSocketAddress address =
        host == null
            ? new InetSocketAddress(InetAddress.getLoopbackAddress(), port)
            : new InetSocketAddress(host, port);
    if (address.isUnresolved()) {
      throw new BadInputException(flagOrCommand + ": there is no host '" + host + "'");
    }
    return address;
  }

  /** The form that {@link #parse} reads. */
  public static String text(InetSocketAddress address) {
    return text(address.getAddress().getHostAddress(), address.getPort());
  }

  /** As {@link #text}, but a host keeps the name that it was given by. */
  public static String asGiven(InetSocketAddress address) {
    return text(address.getHostString(), address.getPort());
  }

  private static String text(String host, int port) {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
