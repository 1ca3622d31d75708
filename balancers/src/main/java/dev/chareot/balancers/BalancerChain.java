package dev.chareot.balancers;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Runs strategies in a row. Each starts from the mapping of the one before, and all share one
 * deadline.
 */
record BalancerChain(List<Balancer> stages) implements Balancer {
  static final String LINK = "+";

  @Override
  public Mapping balance(Problem problem) {
    Problem.Builder next = problem.toBuilder();
    Mapping mapping = problem.current();
    for (Balancer stage : stages) {
      Map<String, String> own = new TreeMap<>(problem.options());
      own.keySet().retainAll(stage.options());
      mapping = stage.balance(next.options(own).build());
      problem.validate(mapping);
      next.current(mapping);
    }
    return mapping;
  }

  @Override
  public String name() {
    return stages.stream().map(Balancer::name).collect(joining(LINK));
  }

  @Override
  public String description() {
    return stages.stream().map(Balancer::name).collect(joining(", then "));
  }

  @Override
  public Set<String> options() {
    return stages.stream().flatMap(stage -> stage.options().stream()).collect(toUnmodifiableSet());
  }

  @Override
  public void checkOption(String key, String value) {
    for (Balancer stage : stages) {
      if (stage.options().contains(key)) {
        stage.checkOption(key, value);
      }
    }
  }
}
