package dev.chareot.balancers;

import dev.chareot.machine.LinkLoads;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import java.util.Locale;

/** How good a mapping is: its balance, and its modelled traffic in one step. */
public final class Score {
  private final double hopBytes;
  private final double hopsPerByte;
  private final double imbalance;
  private final double maxLinkBytes;

  private Score(LinkLoads links, double allBytes, double imbalance) {
    this.imbalance = imbalance;
    hopBytes = links.hopBytes();
    hopsPerByte = allBytes == 0 ? 0 : hopBytes / allBytes;
    maxLinkBytes = links.maxLinkBytes();
  }

  /**
   * Scores a mapping.
   *
   * @throws IllegalArgumentException if the mapping does not fit the graph and the machine
   */
  public static Score of(LoadGraph graph, Machine machine, Mapping mapping) {
    mapping.requireFit(graph.chares(), machine.processors());
    LinkLoads links = new LinkLoads(machine);
    double allBytes =
        sendEdges(graph, mapping, links) + sendMulticasts(graph, machine, mapping, links);
    return new Score(links, allBytes, imbalanceOf(graph, machine, mapping));
  }

  /** The sum over messages of bytes times hops. */
  public double hopBytes() {
    return hopBytes;
  }

  /** {@link #hopBytes()} over all bytes, local ones included; 0 if nothing is sent. */
  public double hopsPerByte() {
    return hopsPerByte;
  }

  /** The heaviest processor's load over the mean of all processors; 1 if there is no load. */
  public double imbalance() {
    return imbalance;
  }

  /** The bytes on the busiest link in one direction. */
  public double maxLinkBytes() {
    return maxLinkBytes;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "hopBytes %.0f, hopsPerByte %.3f, imbalance %.3f, maxLinkBytes %.0f",
        hopBytes,
        hopsPerByte,
        imbalance,
        maxLinkBytes);
  }

  private static double sendEdges(LoadGraph graph, Mapping mapping, LinkLoads links) {
    double bytes = 0;
    for (Edge edge : graph.edges()) {
      links.add(mapping.processorOf(edge.from()), mapping.processorOf(edge.to()), edge.bytes());
      bytes += edge.bytes();
    }
    return bytes;
  }

  private static double sendMulticasts(
      LoadGraph graph, Machine machine, Mapping mapping, LinkLoads links) {
    double bytes = 0;
    int[] lastReachedBy = new int[machine.processors()];
    int number = 0;
    for (Multicast multicast : graph.multicasts()) {
      number++;
      int source = mapping.processorOf(multicast.root());
      for (int member : multicast.members()) {
        int destination = mapping.processorOf(member);
        if (lastReachedBy[destination] != number) {
          lastReachedBy[destination] = number;
          links.add(source, destination, multicast.bytesOut());
          links.add(destination, source, multicast.bytesBack());
          bytes += multicast.bytesOut() + multicast.bytesBack();
        }
      }
    }
    return bytes;
  }

  private static double imbalanceOf(LoadGraph graph, Machine machine, Mapping mapping) {
    if (graph.totalLoad() == 0) {
      return 1;
    }
    double[] loads = new double[machine.processors()];
    for (int chare = 0; chare < graph.chares(); chare++) {
      loads[mapping.processorOf(chare)] += graph.load(chare);
    }
    double heaviest = Arrays.stream(loads).max().orElseThrow();
    // Rounding must not report a mapping as better than perfect.
    return Math.max(1, heaviest * loads.length / graph.totalLoad());
  }
}
