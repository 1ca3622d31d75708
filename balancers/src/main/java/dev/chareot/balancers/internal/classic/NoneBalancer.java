package dev.chareot.balancers.internal.classic;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;

/** Keeps the mapping. */
public final class NoneBalancer implements Balancer {
  @Override
  public Mapping balance(Problem problem) {
    return problem.current();
  }

  @Override
  public String description() {
    return "leaves every chare where it is";
  }
}
