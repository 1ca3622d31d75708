package org.example;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import java.util.Arrays;

/** Cuts strips by each chare's mean load over the recent phases, so one odd phase moves little. */
public final class SteadyBalancer implements Balancer {
  @Override
  public Mapping balance(Problem problem) {
    double[] means = new double[problem.graph().chares()];
    for (int chare = 0; chare < means.length; chare++) {
      means[chare] =
          Arrays.stream(problem.recentLoads(chare))
              .filter(load -> !Double.isNaN(load))
              .average()
              .orElse(problem.graph().load(chare));
    }
    double total = Arrays.stream(means).sum();
    int processors = problem.machine().processors();
    int[] mapping = problem.current().toArray();
    double before = 0;
    for (int chare = 0; chare < means.length; chare++) {
      if (!problem.graph().isPinned(chare) && total > 0) {
        double middle = (before + means[chare] / 2) / total;
        mapping[chare] = Math.min(processors - 1, (int) (middle * processors));
      }
      before += means[chare];
    }
    return Mapping.of(mapping);
  }
}
