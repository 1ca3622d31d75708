package dev.chareot.runtime;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;

/** A test's own code under a strategy's name, by which the runtime knows {@code topo}. */
record WatchedStrategy(String name, Balancer code) implements Balancer {
  @Override
  public Mapping balance(Problem problem) {
    return code.balance(problem);
  }
}
