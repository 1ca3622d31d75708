package dev.chareot.machine;

import dev.chareot.machine.internal.hosts.NodeHosts;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run really has, for {@link Machine#cluster}: workers in JVMs on hosts, and the measured
 * links between them. JVMs share a host if they give the same name, in any letter case, or the same
 * address.
 *
 * @param jvms in the order in which their workers are numbered; those of a host need not be
 *     adjacent
 * @param withinHost the way between two JVMs of one host; may be null if no two share a host
 * @param uplinks by host: the way from a JVM of that host to a JVM of another, end to end. Between
 *     two hosts the latency is the mean of theirs, and the bandwidth the lower. May be empty if
 *     there is one host.
 */
public record MeasuredCluster(
    List<Jvm> jvms, @Nullable Link withinHost, Map<String, Link> uplinks) {
  /**
   * Copies the collections.
   *
   * @throws IllegalArgumentException if there is no JVM
   */
  public MeasuredCluster {
    jvms = List.copyOf(jvms);
    uplinks = Map.copyOf(uplinks);
    if (jvms.isEmpty()) {
      throw new IllegalArgumentException("A cluster needs at least 1 JVM.");
    }
  }

  /**
   * One JVM.
   *
   * @param host a host name or an IP address
   * @param workers at least 1
   */
  public record Jvm(String host, int workers) {
    /**
     * Drops the brackets round an IPv6 address.
     *
     * @throws IllegalArgumentException if the host is no name or address, or there is no worker
     */
    public Jvm {
      host = host.replaceFirst("^\\[(.*)]$", "$1");
      if (!NodeHosts.NAME.matcher(host).matches()) {
        throw new IllegalArgumentException("'" + host + "' is no host name or address.");
      }
      if (workers < 1) {
        throw new IllegalArgumentException("A JVM needs at least 1 worker, not " + workers + ".");
      }
    }
  }

  /**
   * The figures of the way between two JVMs.
   *
   * @param latencySeconds half the round trip of a small message
   * @param bytesPerSecond the rate of a large one, one way
   */
  public record Link(double latencySeconds, double bytesPerSecond) {
    /**
     * Checks the figures.
     *
     * @throws IllegalArgumentException unless both are finite, the latency is not negative and the
     *     rate is positive
     */
    public Link {
      if (!(latencySeconds >= 0 && bytesPerSecond > 0)
          || !Double.isFinite(latencySeconds + bytesPerSecond)) {
        throw new IllegalArgumentException(
            "A link cannot take %s s and carry %s B/s.".formatted(latencySeconds, bytesPerSecond));
      }
    }
  }
}
