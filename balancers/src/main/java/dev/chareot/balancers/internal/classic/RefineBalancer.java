package dev.chareot.balancers.internal.classic;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.SortOrders;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Moves or swaps chares off the processors that are over the limit, and leaves the rest alone. */
public final class RefineBalancer implements Balancer {
  private static final int MOST_SWAP_ROUNDS = 16;

  /** The most chares of the receiving processor that are tried as partners in a swap. */
  private static final int MOST_TO_SWAP = 64;

  @Override
  public Mapping balance(Problem problem) {
    LoadGraph graph = problem.graph();
    Assignment assignment = Assignment.current(problem);
    int[] chares =
        SortOrders.heaviestFirst(
            IntStream.range(0, graph.chares())
                .filter(chare -> !graph.isPinned(chare) && graph.load(chare) > 0),
            graph);
    // Moves that keep the receiver within the limit come first; then any that lowers the peak.
    shed(assignment, chares, true);
    shed(assignment, chares, false);
    SplittableRandom random = new SplittableRandom(problem.seed());
    for (int round = 0; round < MOST_SWAP_ROUNDS && !problem.outOfTime(); round++) {
      if (!swapRound(assignment, chares, random)) {
        break;
      }
      shed(assignment, chares, false);
    }
    return assignment.toMapping();
  }

  private static void shed(Assignment assignment, int[] chares, boolean mustFit) {
    for (int chare : chares) {
      double donor = assignment.time(assignment.processorOf(chare));
      if (donor > assignment.ceiling()) {
        int to = assignment.earliestFor(chare);
        double receiver = assignment.timeWith(to, assignment.problem().graph().load(chare));
        if (mustFit ? receiver <= assignment.ceiling() : receiver < donor) {
          assignment.move(chare, to);
        }
      }
    }
  }

  /**
   * Swaps chares off overloaded processors. Where every chare is too large for the room that is
   * left, the difference between two may still fit.
   */
  private static boolean swapRound(Assignment assignment, int[] chares, SplittableRandom random) {
    boolean swapped = false;
    for (int chare : chares) {
      if (assignment.time(assignment.processorOf(chare)) > assignment.ceiling()) {
        // The lightest processor may hold only large chares, so another gets a turn.
        int other = random.nextInt(assignment.problem().machine().processors());
        swapped |=
            swapWithLighter(assignment, chare, assignment.earliestFor(chare))
                || swapWithLighter(assignment, chare, other);
      }
    }
    return swapped;
  }

  private static boolean swapWithLighter(Assignment assignment, int chare, int to) {
    LoadGraph graph = assignment.problem().graph();
    int from = assignment.processorOf(chare);
    int best = chare;
    double bestTime = assignment.time(from);
    for (int other : assignment.residents(to, MOST_TO_SWAP)) {
      double shift = graph.load(chare) - graph.load(other);
      double time = Math.max(assignment.timeWith(from, -shift), assignment.timeWith(to, shift));
      if (time < bestTime && !graph.isPinned(other)) {
        best = other;
        bestTime = time;
      }
    }
    if (best != chare) {
      assignment.move(chare, to);
      assignment.move(best, from);
    }
    return best != chare;
  }

  @Override
  public String description() {
    return "moves a few chares off overloaded processors, blind to communication";
  }
}
