package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;

/** Picks and checks addresses. Artery knows a JVM by one spelling, so that is always its number. */
final class Endpoints {
  private Endpoints() {}

  static String host(InetSocketAddress address) {
    InetAddress host = address.getAddress();
    return host instanceof Inet6Address ? "[" + host.getHostAddress() + "]" : host.getHostAddress();
  }

  static String text(InetSocketAddress address) {
    return host(address) + ":" + address.getPort();
  }

  /** Resolves an address, and refuses one that others can reach unless there are keys. */
  static InetSocketAddress checked(InetSocketAddress given, boolean secure) {
    InetSocketAddress address =
        given.isUnresolved()
            ? new InetSocketAddress(given.getHostString(), given.getPort())
            : given;
    if (address.isUnresolved()) {
      throw new BadInputException("no host is named " + given.getHostString());
    }
    if (!secure && !address.getAddress().isLoopbackAddress()) {
      throw new BadInputException(
          text(address)
              + " is not a loopback address, so the JVMs need keys: make them with"
              + " 'chareot keys DIR' and give every JVM --keys DIR");
    }
    return address;
  }

  /** The address to listen at. "Any" becomes this host's own, as others must call it by one. */
  static InetSocketAddress listening(InetSocketAddress given, boolean secure) {
    InetSocketAddress address = checked(given, secure);
    try (ServerSocket trial = new ServerSocket()) {
      if (address.getAddress().isAnyLocalAddress()) {
        address = new InetSocketAddress(ownHost(), address.getPort());
      }
      // Artery would find out too, but late, and with the cause buried.
      trial.bind(address);
      return address;
    } catch (IOException failure) {
      throw cannotListen(address, String.valueOf(failure.getMessage()));
    }
  }

  /** Any port at the local address that leads to another JVM. No packet is sent to find it. */
  static InetSocketAddress facing(InetSocketAddress other) {
    if (other.getAddress().isLoopbackAddress()) {
      return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    }
    try (DatagramSocket socket = new DatagramSocket()) {
      socket.connect(other);
      return new InetSocketAddress(socket.getLocalAddress(), 0);
    } catch (IOException | UncheckedIOException unreachable) {
      throw new BadInputException("this host has no route to " + text(other));
    }
  }

  static BadInputException cannotListen(InetSocketAddress address, String cause) {
    return new BadInputException("cannot listen at " + text(address) + ": " + cause);
  }

  private static InetAddress ownHost() throws IOException {
    InetAddress named = InetAddress.getLocalHost();
    if (!named.isLoopbackAddress()) {
      return named;
    }
    return NetworkInterface.networkInterfaces()
        .flatMap(NetworkInterface::inetAddresses)
        .filter(address -> address instanceof Inet4Address && !address.isLoopbackAddress())
        .findFirst()
        .orElse(named);
  }
}
