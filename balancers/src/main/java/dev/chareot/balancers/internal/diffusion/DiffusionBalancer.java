package dev.chareot.balancers.internal.diffusion;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.CommunicationCost;
import dev.chareot.balancers.internal.assignment.HopDistanceCache;
import dev.chareot.balancers.internal.assignment.NumberOption;
import dev.chareot.balancers.internal.assignment.ProcessorNeighbours;
import dev.chareot.balancers.internal.assignment.TunableBalancer;
import dev.chareot.balancers.internal.graph.ChareAdjacency;
import java.util.List;

/** Balances by diffusion: in each round, a chare moves at most to a neighbour of its processor. */
public final class DiffusionBalancer implements TunableBalancer {
  /** The most exchanges, in each of which a chare may move to a neighbour. */
  private static final NumberOption ROUNDS = new NumberOption("rounds", 1, 1000, true);

  @Override
  public Mapping balance(Problem problem) {
    Assignment assignment = Assignment.current(problem);
    CommunicationCost communication =
        new CommunicationCost(
            assignment,
            ChareAdjacency.of(problem.graph()),
            new HopDistanceCache(problem.machine()));
    int[][] neighbours = ProcessorNeighbours.of(problem.machine());
    Mapping best = problem.current();
    double leastPeak = assignment.peak();
    double rounds = ROUNDS.in(problem, 1);
    for (int round = 0;
        round < rounds && leastPeak > assignment.ceiling() && !problem.outOfTime();
        round++) {
      new NeighbourExchange(assignment, communication, neighbours).run();
      if (assignment.peak() <= leastPeak) {
        best = assignment.toMapping();
        leastPeak = assignment.peak();
      }
    }
    return best;
  }

  @Override
  public List<NumberOption> numberOptions() {
    return List.of(ROUNDS);
  }

  @Override
  public String description() {
    return "spreads load from each processor to its neighbours alone";
  }
}
