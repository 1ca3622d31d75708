package dev.chareot.balancers.internal.classic;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.SortOrders;
import java.util.stream.IntStream;

/**
 * Reaches the greedy strategy's balance with few migrations, after Charm++'s GreedyRefine. Chares
 * are placed heaviest first, but one stays where it is if that keeps its processor under a target,
 * and not too far ahead of the lightest. It tries several limits on that lead, and takes the one
 * that moves the fewest chares and still meets the target.
 */
public final class GreedyRefineBalancer implements Balancer {
  /** How far a processor may be ahead of the lightest and keep a chare, in mean times. */
  private static final double[] LEADS = {Double.MAX_VALUE, 0.5, 0.25, 0.1, 0.03};

  @Override
  public Mapping balance(Problem problem) {
    int[] chares =
        SortOrders.heaviestFirst(GreedyBalancer.fixed(problem).unplaced(), problem.graph());
    Assignment best = deal(problem, chares, 0, 0);
    double target = Math.max(best.ceiling(), best.peak());
    for (int i = 0; i < LEADS.length && !problem.outOfTime(); i++) {
      Assignment trial = deal(problem, chares, target, LEADS[i] * best.meanTime());
      if (trial.peak() <= target && migrations(trial) < migrations(best)) {
        best = trial;
      }
    }
    return best.toMapping();
  }

  private static Assignment deal(Problem problem, int[] chares, double target, double lead) {
    Assignment assignment = GreedyBalancer.fixed(problem);
    for (int chare : chares) {
      double load = problem.graph().load(chare);
      int home = problem.current().processorOf(chare);
      int lightest = assignment.earliestFor(chare);
      double atHome = assignment.timeWith(home, load);
      double ahead = atHome - assignment.timeWith(lightest, load);
      assignment.move(chare, ahead <= 0 || (atHome <= target && ahead <= lead) ? home : lightest);
    }
    return assignment;
  }

  private static long migrations(Assignment assignment) {
    Mapping current = assignment.problem().current();
    return IntStream.range(0, current.size())
        .filter(chare -> assignment.processorOf(chare) != current.processorOf(chare))
        .count();
  }

  @Override
  public String description() {
    return "balances as greedy does, but leaves a chare where it is when it can";
  }
}
