package dev.chareot.machine.internal.file;

import dev.chareot.machine.internal.hosts.NodeHosts;
import dev.chareot.machine.internal.topology.ClusterRoutes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads the topology {@code cluster}: workers in JVMs on hosts. */
final class ClusterSection {
  static final String KIND = "cluster";

  private static final String WORKERS = "topology.workers";
  private static final String BANDWIDTH = "uplinks.bandwidth";

  private final MachineFile file;
  private final List<String> hostOfJvm;
  private final int[] workers;
  private final List<String> hosts = new ArrayList<>();
  private final int[] hostNumbers;

  ClusterSection(MachineFile file) {
    this.file = file;
    hostOfJvm = file.hosts(TopologySection.HOSTS);
    workers =
        file.list(WORKERS).stream()
            .mapToInt(count -> file.whole(WORKERS, count, 1, TopologySize.MAX_PROCESSORS))
            .toArray();
    if (workers.length != hostOfJvm.size()) {
      throw file.fault(WORKERS, "needs a count for each of the " + hostOfJvm.size() + " JVMs");
    }
    if (Arrays.stream(workers).asLongStream().sum() > TopologySize.MAX_PROCESSORS) {
      throw file.fault(WORKERS, TopologySize.overLimit());
    }
    hostNumbers = new int[workers.length];
    Map<String, Integer> numbers = new HashMap<>();
    for (int jvm = 0; jvm < workers.length; jvm++) {
      String host = NodeHosts.canonical(hostOfJvm.get(jvm));
      if (numbers.putIfAbsent(host, hosts.size()) == null) {
        hosts.add(hostOfJvm.get(jvm));
      }
      hostNumbers[jvm] = numbers.getOrDefault(host, 0);
    }
  }

  /** Such as {@code 4 JVMs on 2 hosts}. */
  String name() {
    return counted(workers.length, "JVM") + " on " + counted(hosts.size(), "host");
  }

  /** A node has as many cores as divide every JVM's workers. */
  NodeLayout layout(int askedCores) {
    int cores =
        Arrays.stream(workers)
            .mapToObj(BigInteger::valueOf)
            .reduce(BigInteger.ZERO, BigInteger::gcd)
            .intValue();
    if (askedCores != 1 && askedCores != cores) {
      throw file.fault(WORKERS, "gives each node %d cores, not %d".formatted(cores, askedCores));
    }
    int[] jvmOfNode =
        IntStream.range(0, workers.length)
            .flatMap(jvm -> IntStream.range(0, workers[jvm] / cores).map(node -> jvm))
            .toArray();
    return new NodeLayout(
        new ClusterRoutes(jvmOfNode, hostNumbers, uplinks()),
        cores,
        new NodeHosts(Arrays.stream(jvmOfNode).mapToObj(hostOfJvm::get).toList()));
  }

  private List<ClusterRoutes.Uplink> uplinks() {
    double[] bandwidths = perHost(BANDWIDTH, "links.bandwidth", QuantityKind.RATE);
    double[] latencies = perHost("uplinks.latency", "links.latency", QuantityKind.TIME);
    if (file.has(BANDWIDTH)
        && Arrays.stream(bandwidths).anyMatch(rate -> rate < 1 / MachineFile.MAX_FIGURE)) {
      throw file.fault(BANDWIDTH, "must be above 0");
    }
    return IntStream.range(0, hosts.size())
        .mapToObj(at -> new ClusterRoutes.Uplink(hosts.get(at), bandwidths[at], latencies[at]))
        .toList();
  }

  private double[] perHost(String key, String fallback, QuantityKind quantity) {
    double[] given =
        file.has(key)
            ? file.figures(key, quantity)
            : new double[] {file.figure(fallback, quantity, 0)};
    if (given.length != 1 && given.length != hosts.size()) {
      throw file.fault(key, "needs one figure, or one for each of the " + hosts.size() + " hosts");
    }
    return IntStream.range(0, hosts.size()).mapToDouble(at -> given[at % given.length]).toArray();
  }

  private static String counted(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
