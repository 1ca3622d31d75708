package dev.chareot.cli.internal.run;

import dev.chareot.runtime.NodeSet;
import dev.chareot.runtime.observation.ClusterLayout;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says where a run's JVMs sit, and what was measured between them. */
final class ClusterLines {
  private static final int LONGEST_LIST = 60;
  private static final MathContext DIGITS = new MathContext(3);

  private ClusterLines() {}

  static List<String> of(ClusterLayout cluster) {
    return Stream.concat(
            IntStream.range(0, cluster.jvms().size())
                .mapToObj(number -> line(number, cluster.jvms().get(number))),
            cluster.links().stream().map(ClusterLines::line))
        .toList();
  }

  static String count(int number, String thing) {
    return number + " " + thing + (number == 1 ? "" : "s");
  }

  private static String line(int number, ClusterLayout.Jvm jvm) {
    return "JVM %s%s has %s%s%s"
        .formatted(
            number,
            jvm.port() == 0 ? "" : " at " + jvm.host() + ":" + jvm.port(),
            count(jvm.workers(), "worker"),
            jvm.nodes().isEmpty() ? "" : " and " + describe(jvm.nodes()),
            jvm.idleWorkers() == 0
                ? ""
                : "; it has no processors for " + count(jvm.idleWorkers(), "more worker"));
  }

  private static String describe(NodeSet nodes) {
    String list = nodes.toString();
    if (list.length() > LONGEST_LIST) {
      return "%s nodes (%s,...)"
          .formatted(nodes.size(), list.substring(0, list.lastIndexOf(',', LONGEST_LIST)));
    }
    return (nodes.size() == 1 ? "node " : "nodes ") + list;
  }

  private static String line(ClusterLayout.Link link) {
    return "measured %s: latency %s ms, bandwidth %s MB/s"
        .formatted(
            link.withinHost()
                ? "between two JVMs on " + link.fromHost()
                : "from " + link.fromHost() + " to " + link.toHost(),
            rounded(link.latencySeconds() * 1e3),
            rounded(link.bytesPerSecond() / 1e6));
  }

  private static String rounded(double value) {
    return new BigDecimal(value, DIGITS).toPlainString();
  }
}
