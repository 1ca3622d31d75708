package dev.chareot.balancers.internal.topo.links;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Multicast;
import dev.chareot.balancers.internal.graph.MulticastNets;
import dev.chareot.balancers.internal.topo.coarsening.CoarseningLevel;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Keeps the bytes on each link up to date as chares move, and measures how far they exceed a
 * threshold.
 */
final class LinkCongestion {
  private final IncrementalPlacement placement;
  private final LoadGraph graph;
  private final Machine machine;
  private final MulticastNets nets;

  /** From a chare's number in the graph to its number in the placement, and back. */
  private final int[] numbers;

  private final int[] originals;
  private final double[] bytes;
  private double threshold;
  private double congestion;

  LinkCongestion(IncrementalPlacement placement, CoarseningLevel renumbering) {
    this.placement = placement;
    MappingModel model = placement.model();
    graph = model.problem().graph();
    machine = model.shape().machine();
    nets = model.traffic().nets();
    numbers = renumbering.clusterOf();
    originals = renumbering.up(IntStream.range(0, numbers.length).toArray());
    bytes = new double[machine.links()];
    graph.edges().forEach(edge -> send(edge, 1));
    for (int net = 0; net < nets.size(); net++) {
      sendToAll(net, 1);
    }
  }

  double busiest() {
    return Arrays.stream(bytes).max().orElse(0);
  }

  /** Sets the bytes above which a link is congested. */
  void threshold(double bytesOnLink) {
    threshold = bytesOnLink;
    congestion = Arrays.stream(bytes).map(this::congestionOf).sum();
  }

  /** The sum over links of the square of their bytes above the threshold. */
  double congestion() {
    return congestion;
  }

  /** Whether any of a chare's traffic crosses a congested link. */
  boolean isCongestedBy(int chare) {
    double before = congestion;
    route(chare, -1);
    boolean relieved = congestion < before;
    route(chare, 1);
    return relieved;
  }

  /** Moves a chare in the placement, and its traffic with it. */
  void move(int chare, int to) {
    route(chare, -1);
    placement.move(chare, to);
    route(chare, 1);
  }

  private void route(int chare, int sign) {
    for (Edge edge : graph.edgesOf(originals[chare])) {
      send(edge, sign);
    }
    for (int rank = 0; rank < nets.rooted().size(chare); rank++) {
      sendToAll(nets.rooted().item(chare, rank), sign);
    }
    int at = placement.processorOf(chare);
    for (int rank = 0; rank < nets.joined().size(chare); rank++) {
      int net = nets.joined().item(chare, rank);
      if (placement.membersOn(net, at) == 1) {
        sendCopy(net, at, sign);
      }
    }
  }

  private void sendToAll(int net, int sign) {
    Arrays.stream(nets.members()[net])
        .map(placement::processorOf)
        .distinct()
        .forEach(processor -> sendCopy(net, processor, sign));
  }

  private void sendCopy(int net, int processor, int sign) {
    Multicast multicast = graph.multicasts().get(net);
    int source = placement.processorOf(nets.roots()[net]);
    send(source, processor, sign * multicast.bytesOut());
    send(processor, source, sign * multicast.bytesBack());
  }

  private void send(Edge edge, int sign) {
    int from = placement.processorOf(numbers[edge.from()]);
    send(from, placement.processorOf(numbers[edge.to()]), sign * edge.bytes());
  }

  private void send(int from, int to, double more) {
    if (from != to) {
      machine.route(from, to, link -> add(link, more));
    }
  }

  private void add(int link, double more) {
    congestion += congestionOf(bytes[link] + more) - congestionOf(bytes[link]);
    bytes[link] += more;
  }

  private double congestionOf(double bytesOnLink) {
    double above = Math.max(0, bytesOnLink - threshold);
    return above * above;
  }
}
