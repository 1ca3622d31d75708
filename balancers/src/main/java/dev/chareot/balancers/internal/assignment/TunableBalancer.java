package dev.chareot.balancers.internal.assignment;

import dev.chareot.balancers.Balancer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A strategy whose options are all numbers, and are checked against their ranges. */
public interface TunableBalancer extends Balancer {
  List<NumberOption> numberOptions();

  @Override
  default Set<String> options() {
    return numberOptions().stream().map(NumberOption::key).collect(Collectors.toUnmodifiableSet());
  }

  @Override
  default void checkOption(String key, String value) {
    for (NumberOption option : numberOptions()) {
      if (option.key().equals(key)) {
        option.parse(value);
      }
    }
  }
}
