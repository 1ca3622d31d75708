package dev.chareot.machine.internal.file;

import dev.chareot.machine.MeasuredCluster;
import dev.chareot.machine.internal.hosts.NodeHosts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Writes a measured cluster as a machine file. A route has a link at each end for each level that
 * it crosses, so a link gets half of the latency that its level adds.
 */
final class ClusterFileWriter {
  private ClusterFileWriter() {}

  static String text(MeasuredCluster cluster) {
    List<MeasuredCluster.Link> uplinks = uplinks(cluster);
    MeasuredCluster.Link within =
        cluster.withinHost() == null ? unmeasured(uplinks) : cluster.withinHost();
    String text =
        """
        format = 1
        description = "the JVMs and hosts of a run, with measured links"
        topology {
          kind = cluster
          hosts = %s
          workers = %s
        }
        links {
          bandwidth = "%s B/s"
          latency = "%s s"
        }
        """
            .formatted(
                list(cluster.jvms(), jvm -> '"' + jvm.host() + '"'),
                list(cluster.jvms(), jvm -> Integer.toString(jvm.workers())),
                within.bytesPerSecond(),
                within.latencySeconds() / 2);
    if (uplinks.isEmpty()) {
      return text;
    }
    return text
        + """
        uplinks {
          bandwidth = %s
          latency = %s
        }
        """
            .formatted(
                list(uplinks, link -> "\"" + link.bytesPerSecond() + " B/s\""),
                list(uplinks, link -> "\"" + added(link, within) / 2 + " s\""));
  }

  private static double added(MeasuredCluster.Link uplink, MeasuredCluster.Link within) {
    return Math.max(0, uplink.latencySeconds() - within.latencySeconds());
  }

  /** Where no two JVMs share a host, their own links must limit nothing. */
  private static MeasuredCluster.Link unmeasured(List<MeasuredCluster.Link> uplinks) {
    return new MeasuredCluster.Link(
        0,
        uplinks.stream()
            .mapToDouble(MeasuredCluster.Link::bytesPerSecond)
            .max()
            .orElse(MachineFile.MAX_FIGURE));
  }

  /** In the order in which the hosts first appear; none if there is one host. */
  private static List<MeasuredCluster.Link> uplinks(MeasuredCluster cluster) {
    List<String> hosts =
        cluster.jvms().stream().map(jvm -> NodeHosts.canonical(jvm.host())).distinct().toList();
    if (cluster.withinHost() == null && hosts.size() < cluster.jvms().size()) {
      throw new IllegalArgumentException("JVMs share a host, but no link between them is given.");
    }
    Map<String, MeasuredCluster.Link> given = new HashMap<>();
    cluster.uplinks().forEach((host, link) -> given.put(NodeHosts.canonical(host), link));
    return hosts.size() == 1 ? List.of() : hosts.stream().map(h -> uplinkOf(h, given)).toList();
  }

  private static MeasuredCluster.Link uplinkOf(
      String host, Map<String, MeasuredCluster.Link> given) {
    MeasuredCluster.Link link = given.get(host);
    if (link == null) {
      throw new IllegalArgumentException("The host " + host + " has no uplink.");
    }
    return link;
  }

  private static <T> String list(List<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(", ", "[", "]"));
  }
}
