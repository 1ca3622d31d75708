package dev.chareot.cli.internal.balancing;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.cli.internal.console.SpellingHints;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the balancer that a user named. */
public final class BalancerLookup {
  private BalancerLookup() {}

  /** The names of the bundled balancers and of the loader's own. */
  public static List<String> all(ClassLoader loader) {
    return Balancers.all(loader).stream().map(Balancer::name).toList();
  }

  /**
   * As {@link Balancers#named}, but the error for an unknown name suggests what the user may have
   * meant.
   */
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
          explained(String.valueOf(refused.getMessage()), unknown, loader), refused);
    }
  }

  private static String explained(String fault, String unknown, ClassLoader loader) {
    // Users may give a balancer's class name, so strip its package and its "Balancer" suffix.
    String word = unknown.replaceAll(".*[.$]|(?i)-?balancer$", "");
    List<String> known = all(loader);
    Optional<String> meant =
        known.contains(word) ? Optional.of(word) : SpellingHints.nearest(word, known);
    if (meant.isPresent()) {
      return SpellingHints.suggesting(fault, meant.get());
    }
    boolean hasOwnCode = loader instanceof URLClassLoader own && own.getURLs().length > 0;
    return hasOwnCode
        ? fault + " Your own must be listed in META-INF/services/" + Balancer.class.getName() + "."
        : fault;
  }
}
