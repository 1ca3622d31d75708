package dev.chareot.machine.internal.hosts;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Each node's host. Names match in any letter case, and a short name matches a fully qualified one.
 * Addresses match only if they are equal. Nothing is ever looked up.
 */
public final class NodeHosts {
  public static final NodeHosts NONE = new NodeHosts(List.of());

  /** What a host may be called, so that its name means nothing else in a list or a rank file. */
  public static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_:][\\p{L}\\p{N}_:.%-]{0,254}");

  private static final Pattern IPV4 = Pattern.compile("[0-9]+(\\.[0-9]+){3}");

  private final List<String> names;
  private final Map<String, List<Integer>> nodesByShortName = new HashMap<>();

  public NodeHosts(List<String> names) {
    this.names = List.copyOf(names);
    for (int node = 0; node < names.size(); node++) {
      nodesByShortName
          .computeIfAbsent(shortName(canonical(names.get(node))), name -> new ArrayList<>(1))
          .add(node);
    }
  }

  /** Expands a host list, and checks its names. */
  public static List<String> names(
      String list, Function<String, IllegalArgumentException> refusal) {
    List<String> names = HostList.expand(list, refusal);
    for (String name : names) {
      if (!NAME.matcher(name).matches()) {
        throw refusal.apply("has " + HostList.quote(name) + ", which is no host name or address");
      }
    }
    return names;
  }

  public Optional<String> host(int node) {
    return names.isEmpty() ? Optional.empty() : Optional.of(names.get(node));
  }

  /** A host's nodes, in ascending order. */
  public List<Integer> nodesOf(String host) {
    String wanted = canonical(host);
    String shortName = shortName(wanted);
    return nodesByShortName.getOrDefault(shortName, List.of()).stream()
        .filter(
            node -> {
              String own = canonical(names.get(node));
              return own.equals(wanted) || own.equals(shortName) || wanted.equals(shortName);
            })
        .toList();
  }

  public NodeHosts restrictedTo(int[] nodes) {
    return names.isEmpty()
        ? this
        : new NodeHosts(Arrays.stream(nodes).mapToObj(names::get).toList());
  }

  /** One spelling for all the ways to write a name or an address. */
  public static String canonical(String host) {
    String lower = host.strip().toLowerCase(Locale.ROOT);
    if (!lower.contains(":")) {
      return lower.endsWith(".") ? lower.substring(0, lower.length() - 1) : lower;
    }
    String address = lower.replaceAll("[\\[\\]]|%.*", "");
    try {
      // Brackets make it a literal, which is parsed and not resolved.
      return InetAddress.getByName("[" + address + "]").getHostAddress();
    } catch (UnknownHostException notAnAddress) {
      return lower;
    }
  }

  private static String shortName(String canonical) {
    int dot = canonical.indexOf('.');
    boolean whole = dot < 0 || canonical.contains(":") || IPV4.matcher(canonical).matches();
    return whole ? canonical : canonical.substring(0, dot);
  }
}
