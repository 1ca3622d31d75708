package dev.chareot.runtime.internal.layout;

import dev.chareot.machine.Machine;
import dev.chareot.machine.MeasuredCluster;
import dev.chareot.machine.Network;
import dev.chareot.runtime.internal.model.CrossingCosts;
import dev.chareot.runtime.observation.ClusterLayout;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the measured links of a cluster into what a strategy is given. */
final class LinkCosts {
  /** The costs, in hops, of a run that must repeat exactly or has no figures. */
  private static final double FIXED_WITHIN_HOST = 2;

  private static final double FIXED_BETWEEN_HOSTS = 8;

  /**
   * Beyond these costs a strategy would hardly cross less, and would neglect the machine's hops.
   */
  private static final double MOST_WITHIN_HOST = 8;

  private static final double MOST_BETWEEN_HOSTS = 64;

  /** Stands for links of which none could be measured, as in the simulator. */
  private static final MeasuredCluster.Link ASSUMED = new MeasuredCluster.Link(1e-4, 1e8);

  private LinkCosts() {}

  /** The real machine. Its hops depend only on which JVMs share hosts, and not on any figure. */
  static Machine machineOf(ClusterLayout cluster) {
    MeasuredCluster.Link typical = median(cluster, false).map(LinkCosts::figures).orElse(ASSUMED);
    Map<String, MeasuredCluster.Link> uplinks = new HashMap<>();
    cluster.jvms().forEach(jvm -> uplinks.put(jvm.host(), typical));
    double fastest = typical.bytesPerSecond();
    for (ClusterLayout.Link link : cluster.links()) {
      if (!link.withinHost()) {
        uplinks.put(link.toHost(), figures(link));
        fastest = Math.max(fastest, link.bytesPerSecond());
      }
    }
    // Every figure was taken through the leader's own link, so that is at least as fast as any.
    uplinks.put(
        cluster.jvms().get(0).host(), new MeasuredCluster.Link(typical.latencySeconds(), fastest));
    return Machine.cluster(
        new MeasuredCluster(
            cluster.jvms().stream()
                .map(jvm -> new MeasuredCluster.Jvm(jvm.host(), jvm.workers()))
                .toList(),
            median(cluster, true).map(LinkCosts::figures).orElse(ASSUMED),
            uplinks));
  }

  /** A crossing costs as many hops as the machine's links are faster than the real one. */
  static CrossingCosts crossings(ClusterLayout cluster, Machine named) {
    double within = hops(median(cluster, true), named, MOST_WITHIN_HOST).orElse(FIXED_WITHIN_HOST);
    double between =
        hops(median(cluster, false), named, MOST_BETWEEN_HOSTS).orElse(FIXED_BETWEEN_HOSTS);
    List<String> hosts = cluster.jvms().stream().map(ClusterLayout.Jvm::host).toList();
    boolean hostsAreShared = hosts.stream().distinct().count() < hosts.size();
    return new CrossingCosts(hosts, within, hostsAreShared ? Math.max(within, between) : between);
  }

  /** The nearest power of two, since so brief a measurement tells no more. */
  private static Optional<Double> hops(
      Optional<ClusterLayout.Link> real, Machine named, double most) {
    return named
        .network()
        .map(Network::linkBandwidth)
        .flatMap(modelled -> real.map(link -> modelled / link.bytesPerSecond()))
        .map(ratio -> Math.pow(2, Math.rint(Math.log(ratio) / Math.log(2))))
        .map(rounded -> Math.max(1, Math.min(most, rounded)));
  }

  private static Optional<ClusterLayout.Link> median(ClusterLayout cluster, boolean withinHost) {
    List<ClusterLayout.Link> links =
        cluster.links().stream()
            .filter(link -> link.withinHost() == withinHost)
            .sorted(Comparator.comparingDouble(ClusterLayout.Link::bytesPerSecond))
            .toList();
    return links.stream().skip(links.size() / 2).findFirst();
  }

  private static MeasuredCluster.Link figures(ClusterLayout.Link link) {
    return new MeasuredCluster.Link(link.latencySeconds(), link.bytesPerSecond());
  }
}
