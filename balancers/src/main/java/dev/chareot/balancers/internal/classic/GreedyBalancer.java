package dev.chareot.balancers.internal.classic;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.SortOrders;

/**
 * Places chares by the rule of the longest processing time first. The balance is nearly perfect,
 * but almost every chare moves.
 */
public final class GreedyBalancer implements Balancer {
  @Override
  public Mapping balance(Problem problem) {
    Assignment assignment = fixed(problem);
    for (int chare : SortOrders.heaviestFirst(assignment.unplaced(), problem.graph())) {
      assignment.move(chare, assignment.earliestFor(chare));
    }
    return assignment.toMapping();
  }

  /**
   * The chares that stay: those that are pinned, and those without load, which would otherwise all
   * pile up on a processor that never gets heavier.
   */
  static Assignment fixed(Problem problem) {
    LoadGraph graph = problem.graph();
    return Assignment.keeping(problem, chare -> graph.isPinned(chare) || graph.load(chare) == 0);
  }

  @Override
  public String description() {
    return "puts the heaviest chare on the least loaded processor, blind to communication";
  }
}
