package dev.chareot.machine;

import dev.chareot.machine.internal.network.FlowSimulation;
import dev.chareot.machine.internal.network.NetworkFabric;
import dev.chareot.machine.internal.replay.StepTimePredictor;
import dev.chareot.machine.internal.topology.NodeRoutes;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** What messages cost on a {@link Machine}. Every time that it gives is modelled. */
public final class Network {
  private final NetworkFabric fabric;

  Network(NetworkFabric fabric) {
    this.fabric = fabric;
  }

  /** The bytes per second of an ordinary link in one direction, packet headers included. */
  public double linkBandwidth() {
    return fabric.costs().links().bandwidth();
  }

  /** The bytes per second of one link, numbered as by {@link Machine#route}. */
  public double linkBandwidth(int link) {
    NodeRoutes routes = fabric.routes();
    return routes.bandwidth(Objects.checkIndex(link, routes.links()), linkBandwidth());
  }

  /** The bytes per second one way over the links of {@link MachineFacts#bisectionLinks}. */
  public double bisectionBandwidth() {
    return fabric.routes().bisectionBandwidth(linkBandwidth());
  }

  /**
   * Half the seconds of a round trip between the first two nodes that a link parts, on an idle
   * machine and with buffers that have been used before.
   *
   * @throws IllegalStateException if the machine has one node
   */
  public double pingPongSeconds(long bytes) {
    if (fabric.routes().nodes() < 2) {
      throw new IllegalStateException("A ping-pong needs two nodes.");
    }
    int other =
        IntStream.range(1, fabric.routes().nodes())
            .filter(node -> !fabric.routes().shareMemory(0, node))
            .findFirst()
            .orElse(1);
    return (oneWaySeconds(0, other, bytes) + oneWaySeconds(other, 0, bytes)) / 2;
  }

  private double oneWaySeconds(int from, int to, long bytes) {
    FlowSimulation.Message message = new FlowSimulation.Message(from, to, (double) bytes, 0);
    return FlowSimulation.play(fabric, List.of(message))[0];
  }

  /**
   * The second at which each flow has been received, in the flows' order.
   *
   * @throws IllegalArgumentException with a sentence fit to show a user, if a flow names a node
   *     that the machine lacks, or there are too many for {@code fair} sharing
   */
  public double[] play(Flows flows) {
    return FlowSimulation.play(fabric, flows.file().messagesFor(fabric));
  }

  /** Replays a timeline, given each vertex's processor, when nothing has just moved. */
  public Prediction predict(Timeline timeline, int[] processors) {
    return predict(timeline, processors, List.of());
  }

  /**
   * Replays a timeline, given each vertex's processor and the moves that brought it there.
   *
   * @throws IllegalArgumentException unless there is one processor for each vertex, or if some
   *     tasks wait for each other
   * @throws IndexOutOfBoundsException if the machine lacks one of the processors
   */
  public Prediction predict(Timeline timeline, int[] processors, List<Move> moves) {
    if (processors.length != timeline.vertices()) {
      throw new IllegalArgumentException(
          "The timeline has %d vertices, not %d."
              .formatted(timeline.vertices(), processors.length));
    }
    for (int processor : processors) {
      Objects.checkIndex(processor, fabric.processors());
    }
    return new StepTimePredictor(fabric, timeline.graph(), processors).predict(moves);
  }
}
