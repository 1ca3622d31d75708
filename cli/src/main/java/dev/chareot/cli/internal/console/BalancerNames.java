package dev.chareot.cli.internal.console;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import java.util.List;
import java.util.stream.Stream;

/** Finds the balancer that a user named. */
public final class BalancerNames {
  private BalancerNames() {}

  /** The names of the bundled balancers and of the loader's own. */
  public static List<String> all(ClassLoader loader) {
    return Balancers.all(loader).stream().map(Balancer::name).toList();
  }

  /** As {@link Balancers#named}, but a refusal suggests the nearest name. */
  public static Balancer find(String name, ClassLoader loader) {
    List<String> known = all(loader);
    try {
      return Balancers.named(name, loader);
    } catch (IllegalArgumentException refused) {
      String unknown =
          Stream.of(name.split("\\+", -1))
              .map(String::strip)
              .filter(stage -> known.stream().noneMatch(stage::equalsIgnoreCase))
              .findFirst()
              .orElseThrow(() -> refused);
      throw new IllegalArgumentException(
          Spelling.hinted(String.valueOf(refused.getMessage()), unknown, known), refused);
    }
  }
}
