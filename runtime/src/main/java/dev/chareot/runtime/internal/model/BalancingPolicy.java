package dev.chareot.runtime.internal.model;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.balancers.Effort;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * The user's settings for load balancing: the strategy, its limits, and how often it runs.
 *
 * @param every the steps between balancing points, or {@link StepPlan#AUTO}
 * @param effort empty unless the user has chosen one
 * @param levelsAbove the most chares whose figures the leader of several JVMs collects
 */
public record BalancingPolicy(
    Balancer balancer,
    Map<String, String> options,
    int every,
    double imbalance,
    Optional<Effort> effort,
    Duration timeLimit,
    int levelsAbove) {
  public BalancingPolicy {
    Balancers.checkOptions(balancer, options);
  }

  /** The steps between balancing points, 0 if there are none, or {@link StepPlan#AUTO}. */
  public int period() {
    return balancer.name().equals("none") ? 0 : every;
  }

  public Effort effortOr(Effort fallback) {
    return effort.orElse(fallback);
  }

  /** Whether the user has left the strategy as it is by default. */
  public boolean isDefault() {
    return balancer.name().equals("topo") && options.isEmpty() && effort.isEmpty();
  }
}
