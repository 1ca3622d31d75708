package dev.chareot.machine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Networks in which nothing costs anything but what a test names. */
final class Networks {
  private static final List<String> FREE =
      List.of(
          "links.bandwidth=1e25 B/s",
          "links.latency=0 s",
          "node.bandwidth=1e25 B/s",
          "processor.send=0 s",
          "processor.receive=0 s",
          "protocol.eager-limit=1 TB",
          "cores.overhead=0 s",
          "cores.latency=0 s",
          "cores.bandwidth=1e25 B/s");

  private Networks() {}

  /** The predicted time of a step that is one message between two processors. */
  static double messageMs(Machine machine, int from, int to, double bytes) {
    Timeline.Builder step = Timeline.builder(2, 1);
    int message = step.message(bytes, false);
    step.send(step.task(0, 0), message).receive(step.task(1, 0), message);
    return machine.network().orElseThrow().predict(step.build(), new int[] {from, to}).stepMs();
  }

  /** The names of the links from one processor to another. */
  static List<String> links(Machine machine, int from, int to) {
    List<String> names = new ArrayList<>();
    machine.route(from, to, link -> names.add(machine.describeLink(link)));
    return names;
  }

  /** The most nodes within some hops of any node, by trying all. */
  static int mostNodesWithin(Machine machine, int hops) {
    int cores = machine.coresPerNode();
    return IntStream.range(0, machine.nodes())
        .map(
            from ->
                (int)
                    IntStream.range(0, machine.nodes())
                        .filter(to -> machine.hops(from * cores, to * cores) <= hops)
                        .count())
        .max()
        .orElseThrow();
  }

  static Network with(String spec, String... settings) {
    return with(spec, 1, settings);
  }

  static Network with(String spec, int cores, String... settings) {
    Map<String, String> map = new HashMap<>();
    Stream.concat(FREE.stream(), Stream.of(settings))
        .map(setting -> setting.split("=", 2))
        .forEach(pair -> map.put(pair[0], pair[1]));
    return Machine.parse(spec, cores, map).network().orElseThrow();
  }
}
