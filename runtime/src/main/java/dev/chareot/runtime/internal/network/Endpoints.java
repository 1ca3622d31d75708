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
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Picks and checks addresses. Artery knows a JVM by one spelling of its address, so the numeric
 * form is always used.
 */
final class Endpoints {
  /** What Debian and Ubuntu put in {@code /etc/hosts} for the host's own name. */
  private static final String DEBIAN_OWN_NAME = "127.0.1.1";

  private Endpoints() {}

  static String host(InetSocketAddress address) {
    InetAddress host = address.getAddress();
    return host instanceof Inet6Address ? "[" + host.getHostAddress() + "]" : host.getHostAddress();
  }

  static String text(InetSocketAddress address) {
    return host(address) + ":" + address.getPort();
  }

  /**
   * Resolves an address. The wildcard becomes this host's own address, and so does this host's name
   * where it stands for loopback, since other hosts know the name by another address.
   */
  static InetSocketAddress resolved(InetSocketAddress given) {
    InetSocketAddress address =
        given.isUnresolved()
            ? new InetSocketAddress(given.getHostString(), given.getPort())
            : given;
    if (address.isUnresolved()) {
      throw new BadInputException("no host is named " + given.getHostString());
    }
    return address.getAddress().isAnyLocalAddress() || isOwnNameOnLoopback(address)
        ? new InetSocketAddress(ownHost(), address.getPort())
        : address;
  }

  private static boolean isOwnNameOnLoopback(InetSocketAddress address) {
    String name = address.getHostString();
    String number = address.getAddress().getHostAddress();
    if (!address.getAddress().isLoopbackAddress()
        || name.equals(number)
        || firstLabel(name).equals("localhost")) {
      return false;
    }
    try {
      return number.equals(DEBIAN_OWN_NAME)
          || firstLabel(name).equals(firstLabel(InetAddress.getLocalHost().getHostName()));
    } catch (UnknownHostException ownNameIsUnknown) {
      return false;
    }
  }

  private static String firstLabel(String name) {
    return name.split("\\.", 2)[0].toLowerCase(Locale.ROOT);
  }

  /** As {@link #resolved}, for an address that this JVM must be able to listen at. */
  static InetSocketAddress listening(InetSocketAddress given) {
    InetSocketAddress address = resolved(given);
    try (ServerSocket trial = new ServerSocket()) {
      // Starting the network would find out too, but late, and with the cause buried.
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

  /**
   * Returns the address of the host's name, unless that is loopback. Then it is the address of the
   * first interface that is up, since containers' bridges and tunnels come after the real ones.
   */
  private static InetAddress ownHost() {
    try {
      List<InetAddress> candidates = new ArrayList<>(List.of(InetAddress.getLocalHost()));
      List<NetworkInterface> interfaces = Collections.list(NetworkInterface.getNetworkInterfaces());
      interfaces.sort(Comparator.comparingInt(NetworkInterface::getIndex));
      for (NetworkInterface each : interfaces) {
        if (each.isUp()) {
          each.inetAddresses().filter(Inet4Address.class::isInstance).forEach(candidates::add);
        }
      }
      return candidates.stream()
          .filter(address -> !address.isLoopbackAddress() && !address.isLinkLocalAddress())
          .findFirst()
          .orElse(InetAddress.getLoopbackAddress());
    } catch (IOException unknown) {
      throw new BadInputException("cannot tell this host's address, so name it in --listen");
    }
  }
}
