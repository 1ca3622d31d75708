package dev.chareot.balancers.internal.geometric;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.Assignment;

/** Orthogonal recursive bisection (Berger and Bokhari): each processor gets a box of space. */
public final class OrbBalancer implements Balancer {
  @Override
  public Mapping balance(Problem problem) {
    LoadGraph graph = problem.graph();
    Assignment pinned = Assignment.pinned(problem);
    return Mapping.of(
        OrthogonalBisection.of(
            pinned, pinned.unplaced().toArray(), ChareCoordinates.of(graph), graph::load));
  }

  @Override
  public String description() {
    return "halves space and the machine together, by load, until each processor has a box";
  }
}
