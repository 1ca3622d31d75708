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
import java.util.stream.Stream;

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

  /**
   * Resolves an address, and refuses one that others can reach unless there are keys. The wildcard
   * becomes this host's own address.
   */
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
    return address.getAddress().isAnyLocalAddress()
        ? new InetSocketAddress(ownHost(), address.getPort())
        : address;
  }

  /** As {@link #checked}, for an address that this JVM must be able to listen at. */
  static InetSocketAddress listening(InetSocketAddress given, boolean secure) {
    InetSocketAddress address = checked(given, secure);
    try (ServerSocket trial = new ServerSocket()) {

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

  /** What the host's name stands for, unless that is loopback, as on many desktops. */
  private static InetAddress ownHost() {
    try {
      Stream<InetAddress> others =
          NetworkInterface.networkInterfaces()
              .flatMap(NetworkInterface::inetAddresses)
              .filter(Inet4Address.class::isInstance);
      return Stream.concat(Stream.of(InetAddress.getLocalHost()), others)
          .filter(address -> !address.isLoopbackAddress())
          .findFirst()
          .orElse(InetAddress.getLoopbackAddress());
    } catch (IOException unknown) {
      throw new BadInputException("cannot tell this host's address, so name it in --listen");
    }
  }
}
