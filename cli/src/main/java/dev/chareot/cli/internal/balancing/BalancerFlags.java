package dev.chareot.cli.internal.balancing;

import dev.chareot.balancers.Effort;
import dev.chareot.cli.internal.console.InputErrors;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags that tune a balancer, shared by {@code run}, {@code map} and {@code compare}. A flag
 * that is not given leaves the library's default in place.
 */
public final class BalancerFlags {
  @Option(
      names = "--balancer-option",
      paramLabel = "KEY=VALUE",
      description = "One of a balancer's own options; may be repeated.")
  Map<String, String> options = new LinkedHashMap<>();

  @Option(
      names = "--imbalance",
      paramLabel = "LIMIT",
      description = "The most imbalance that a balancer should leave (default: 1.05).")
  @Nullable Double imbalance;

  @Option(
      names = "--effort",
      paramLabel = "LEVEL",
      description =
          "How hard a balancer tries: fast, normal or best (default: normal; in a run, what it can afford).")
  @Nullable Effort effort;

  public Map<String, String> options() {
    return Collections.unmodifiableMap(options);
  }

  /** Sets the imbalance limit to use if the user gave none. */
  public void defaultImbalanceTo(double limit) {
    if (imbalance == null) {
      imbalance = limit;
    }
  }

  /** Passes each given value to its setter, and reports a rejected limit as bad input. */
  public void applyTo(DoubleConsumer setImbalanceLimit, Consumer<Effort> setEffort) {
    if (imbalance != null) {
      double limit = imbalance;
      InputErrors.check("--imbalance: ", () -> setImbalanceLimit.accept(limit));
    }
    if (effort != null) {
      setEffort.accept(effort);
    }
  }
}
