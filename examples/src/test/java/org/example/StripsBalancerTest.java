package org.example;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.testkit.BalancerContract;

class StripsBalancerTest extends BalancerContract {
  @Override
  protected Balancer balancer() {
    return Balancers.named("strips", getClass().getClassLoader());
  }
}
