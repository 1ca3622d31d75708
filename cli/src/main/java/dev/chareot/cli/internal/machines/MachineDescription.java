package dev.chareot.cli.internal.machines;

import dev.chareot.machine.Grid;
import dev.chareot.machine.Machine;
import dev.chareot.machine.MachineFacts;
import dev.chareot.machine.Network;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The facts about one machine, named as in its JSON. The ping-pong figures are null for a machine
 * of one node.
 */
record MachineDescription(
    String machine,
    String description,
    String topology,
    int nodes,
    int processors,
    int diameter,
    double meanHops,
    long bisectionLinks,
    double bisectionBytesPerSecond,
    @Nullable Double latencySeconds,
    @Nullable Double bytesPerSecond,
    @Nullable Double publishedLatencySeconds,
    @Nullable Double publishedBytesPerSecond) {
  private static final long LONG_MESSAGE = 16 << 20;
  private static final double MEGA = 1e6;

  static MachineDescription of(Machine machine) {
    MachineFacts facts = machine.facts();
    Network network = machine.network().orElseThrow();
    boolean linked = machine.nodes() > 1;
    return new MachineDescription(
        machine.name(),
        facts.description(),
        topologyOf(machine),
        machine.nodes(),
        machine.processors(),
        facts.diameter(),
        facts.meanHops(),
        facts.bisectionLinks(),
        network.bisectionBandwidth(),
        linked ? network.pingPongSeconds(0) : null,
        linked ? LONG_MESSAGE / network.pingPongSeconds(LONG_MESSAGE) : null,
        boxed(facts.publishedLatency()),
        boxed(facts.publishedBandwidth()));
  }

  String text() {
    return String.format(
            Locale.ROOT,
            """
        %s
        topology    %s
        nodes       %,d
        processors  %,d
        diameter    %d hops
        mean hops   %.3f
        bisection   %,d %s, %,.0f MB/s each way
        """,
            (machine + "  " + description).strip(),
            topology,
            nodes,
            processors,
            diameter,
            meanHops,
            bisectionLinks,
            bisectionLinks == 1 ? "link" : "links",
            bisectionBytesPerSecond / MEGA)
        + pingPong("latency", latencySeconds, publishedLatencySeconds, MEGA, "us")
        + pingPong("bandwidth", bytesPerSecond, publishedBytesPerSecond, 1 / MEGA, "MB/s");
  }

  private static String pingPong(
      String name,
      @Nullable Double modelled,
      @Nullable Double published,
      double scale,
      String unit) {
    if (modelled == null) {
      return "";
    }
    String heldTo =
        published == null
            ? "none is published"
            : String.format(Locale.ROOT, "held to %,.2f", published * scale);
    return String.format(
        Locale.ROOT,
        "%-12s%,.2f %s in a modelled ping-pong (%s)\n",
        name,
        modelled * scale,
        unit,
        heldTo);
  }

  private static String topologyOf(Machine machine) {
    return machine
        .grid()
        .map(MachineDescription::sides)
        .or(() -> machine.allocation().map(job -> "scattered over " + sides(job.grid())))
        .orElse(machine.isReal() ? "JVMs on hosts" : "switches");
  }

  private static String sides(Grid grid) {
    return IntStream.range(0, grid.dimensions())
        .mapToObj(
            d ->
                grid.size(d)
                    + (grid.oneWay(d) ? " (one-way ring)" : grid.wraps(d) ? " (ring)" : " (line)"))
        .collect(Collectors.joining(" x "));
  }

  private static @Nullable Double boxed(OptionalDouble figure) {
    return figure.isPresent() ? figure.getAsDouble() : null;
  }
}
