package dev.chareot.cli.internal.run;

import dev.chareot.cli.internal.balancing.BalancerFlags;
import dev.chareot.cli.internal.balancing.BalancerLookup;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.cli.internal.machines.MachineFlags;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.Settings;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The flags that become a runtime's settings. One that is not given keeps the runtime's default.
 */
final class RunFlags {
  @Mixin MachineFlags machine = new MachineFlags();

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Threads that run the processors (default: one for each core).")
  @Nullable Integer workers;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "The step to end at (default: the program's).")
  @Nullable Integer steps;

  @Option(
      names = "--placement",
      paramLabel = "KIND",
      description = "The first mapping: block (default), random or round-robin.")
  @Nullable Placement placement;

  @Option(
      names = "--balancer",
      paramLabel = "NAME",
      description = "One of 'chareot balancers' (default: topo); none turns balancing off.")
  @Nullable String balancer;

  @Mixin BalancerFlags tuning = new BalancerFlags();

  @Option(
      names = "--balance-every",
      paramLabel = "N|auto",
      description = "Steps between balancings, or auto (default): as needed, beside the steps.")
  @Nullable String balanceEvery;

  @Option(
      names = "--levels-above",
      paramLabel = "CHARES",
      description = "On several JVMs, balance in levels above so many chares (default: 100000).")
  @Nullable Integer levelsAbove;

  @Option(
      names = "--load",
      paramLabel = "SOURCE",
      description = "A chare's load: measured (default) or declared.")
  @Nullable LoadSource load;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description =
          "Seeds the placement, the balancer and the program (default: 1; md draws its own).")
  @Nullable Long seed;

  @Option(
      names = "--chaos",
      paramLabel = "SEED",
      description = "Run on one thread, with seeded delays, reordering and migrations.")
  @Nullable Long chaos;

  private @Nullable Machine named;

  /** The machine that {@link #settings} read. */
  Optional<Machine> namedMachine() {
    return Optional.ofNullable(named);
  }

  /**
   * The settings that the flags ask for.
   *
   * @throws BadInputException naming the flag whose value is refused
   */
  Settings settings(ClassLoader loader, ConsoleStreams streams) {
    named = machine.named(streams).orElse(null);
    Settings settings = new Settings().balancerOptions(tuning.options());
    namedMachine().ifPresentOrElse(settings::machine, machine::requireNoChanges);
    apply("--workers", workers, settings::workers);
    apply("--steps", steps, settings::steps);
    apply("--placement", placement, settings::placement);
    apply("--balancer", balancer, name -> settings.balancer(BalancerLookup.find(name, loader)));
    tuning.applyTo(settings::imbalance, settings::effort);
    apply("--balance-every", balanceEvery, every -> schedule(settings, every));
    apply("--levels-above", levelsAbove, settings::levelsAbove);
    apply("--load", load, settings::load);
    apply("--seed", seed, settings::seed);
    apply("--chaos", chaos, settings::chaos);
    return settings;
  }

  private static void schedule(Settings settings, String every) {
    try {
      if (!every.equalsIgnoreCase("auto")) {
        settings.balanceEvery(Integer.parseInt(every));
      }
    } catch (NumberFormatException neither) {
      throw new IllegalArgumentException("give a number of steps or auto, not '" + every + "'");
    }
  }

  private static <T> void apply(String flag, @Nullable T value, Consumer<T> setter) {
    if (value != null) {
      InputErrors.check(flag + ": ", () -> setter.accept(value));
    }
  }
}
