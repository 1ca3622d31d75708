package dev.chareot.balancers.internal.classic;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Multicast;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.CommunicationCost;
import dev.chareot.balancers.internal.assignment.NumberOption;
import dev.chareot.balancers.internal.assignment.SortOrders;
import dev.chareot.balancers.internal.assignment.TunableBalancer;
import dev.chareot.balancers.internal.graph.ChareAdjacency;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Greedy with a charge for messages that leave the processor, after Charm++'s GreedyCommLB. The
 * heaviest chare goes to the lightest processor or to one that holds a partner, whichever has the
 * least time and charge together.
 */
public final class GreedyCommBalancer implements TunableBalancer {
  /** What sending all bytes would cost, as a multiple of all load. */
  private static final NumberOption WEIGHT = new NumberOption("comm-weight", 0, 1e6, false);

  private static final double DEFAULT_WEIGHT = 4;

  @Override
  public Mapping balance(Problem problem) {
    Assignment assignment = Assignment.pinned(problem);
    CommunicationCost communication =
        new CommunicationCost(
            assignment, ChareAdjacency.of(problem.graph()), (a, b) -> a == b ? 0 : 1);
    double timePerByte = timePerByte(assignment);
    for (int chare : SortOrders.heaviestFirst(assignment.unplaced(), problem.graph())) {
      communication.move(chare, choose(chare, assignment, communication, timePerByte));
    }
    return assignment.toMapping();
  }

  private static int choose(
      int chare, Assignment assignment, CommunicationCost communication, double timePerByte) {
    Problem problem = assignment.problem();
    double load = problem.graph().load(chare);
    IntStream.Builder candidates = IntStream.builder();
    // As in greedy, chares without load must not all pile up on the lightest processor.
    int first = load == 0 ? problem.current().processorOf(chare) : assignment.earliestFor(chare);
    candidates.add(first);
    communication.forEachPeerProcessor(chare, candidates);
    int best = first;
    double least = Double.POSITIVE_INFINITY;
    for (int processor : candidates.build().toArray()) {
      if (processor == first || assignment.fits(chare, processor)) {
        double cost =
            assignment.timeWith(processor, load)
                + timePerByte * communication.costAt(chare, processor);
        if (cost < least) {
          best = processor;
          least = cost;
        }
      }
    }
    return best;
  }

  /** Loads come in any unit, so bytes are priced against them by their totals. */
  private static double timePerByte(Assignment assignment) {
    Problem problem = assignment.problem();
    double bytes = problem.graph().edges().stream().mapToDouble(Edge::bytes).sum();
    for (Multicast multicast : problem.graph().multicasts()) {
      bytes += (multicast.bytesOut() + multicast.bytesBack()) * multicast.members().length;
    }
    double allTime = assignment.meanTime() * problem.machine().processors();
    return bytes == 0 ? 0 : WEIGHT.in(problem, DEFAULT_WEIGHT) * allTime / bytes;
  }

  @Override
  public List<NumberOption> numberOptions() {
    return List.of(WEIGHT);
  }

  @Override
  public String description() {
    return "balances as greedy does, but prefers a processor that holds a chare's partners";
  }
}
