package dev.chareot.balancers;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds strategies, bundled or a user's, through {@link ServiceLoader}. */
public final class Balancers {
  private Balancers() {}

  /**
   * A new instance of the strategy with this name, in any letter case. Names joined by {@code +},
   * as in {@code orb+refine}, give a chain: each strategy starts from the mapping of the one
   * before, and sees only its own options.
   *
   * @throws IllegalArgumentException if no strategy has the name, if several do, or if one cannot
   *     be loaded
   */
  public static Balancer named(String name, ClassLoader loader) {
    List<Balancer> all = all(loader);
    if (!name.contains(BalancerChain.LINK)
        || all.stream().anyMatch(b -> b.name().equalsIgnoreCase(name))) {
      return find(name, all);
    }
    return new BalancerChain(
        Arrays.stream(name.split(Pattern.quote(BalancerChain.LINK), -1))
            .map(stage -> find(stage.strip(), all))
            .toList());
  }

  /**
   * Checks a user's options for a strategy.
   *
   * @throws IllegalArgumentException if the strategy lacks one of the keys or refuses its value
   */
  public static void checkOptions(Balancer balancer, Map<String, String> options) {
    Set<String> known = new TreeSet<>(balancer.options());
    for (Map.Entry<String, String> option : new TreeMap<>(options).entrySet()) {
      if (!known.contains(option.getKey())) {
        throw new IllegalArgumentException(
            "balancer %s has no option '%s'; it takes %s"
                .formatted(
                    balancer.name(),
                    option.getKey(),
                    known.isEmpty() ? "none" : String.join(", ", known)));
      }
      balancer.checkOption(option.getKey(), option.getValue());
    }
  }

  private static Balancer find(String name, List<Balancer> all) {
    List<Balancer> found = all.stream().filter(b -> b.name().equalsIgnoreCase(name)).toList();
    if (found.isEmpty()) {
      String names = all.stream().map(Balancer::name).collect(joining(", "));
      throw new IllegalArgumentException(
          "There is no balancer named '%s'; choose one of %s.".formatted(name, names));
    }
    if (found.size() > 1) {
      String classes = found.stream().map(b -> b.getClass().getName()).collect(joining(" and "));
      throw new IllegalArgumentException(
          "The balancers %s share the name '%s'; rename one.".formatted(classes, name));
    }
    return found.get(0);
  }

  /**
   * A new instance of every strategy, sorted by name.
   *
   * @throws IllegalArgumentException if a listed strategy cannot be loaded
   */
  public static List<Balancer> all(ClassLoader loader) {
    try {
      return ServiceLoader.load(Balancer.class, loader).stream()
          .map(ServiceLoader.Provider::get)
          .sorted(Comparator.comparing(Balancer::name))
          .toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new IllegalArgumentException(
          "A balancer on the class path cannot be loaded: " + e.getMessage() + ".", e);
    }
  }
}
