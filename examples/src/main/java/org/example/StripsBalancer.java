package org.example;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;

/** Cuts the chares, in the order of their numbers, into one strip of equal load per processor. */
public final class StripsBalancer implements Balancer {
  @Override
  public Mapping balance(Problem problem) {
    LoadGraph graph = problem.graph();
    int processors = problem.machine().processors();
    int[] mapping = problem.current().toArray();
    double before = 0;
    for (int chare = 0; chare < graph.chares(); chare++) {
      if (!graph.isPinned(chare) && graph.totalLoad() > 0) {
        double middle = (before + graph.load(chare) / 2) / graph.totalLoad();
        mapping[chare] = Math.min(processors - 1, (int) (middle * processors));
      }
      before += graph.load(chare);
    }
    return Mapping.of(mapping);
  }
}
