package dev.chareot.runtime.internal.balancing;

import static java.util.Objects.requireNonNull;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.runtime.internal.measurement.CpuTimer;
import dev.chareot.runtime.internal.model.BalancingPolicy;
import dev.chareot.runtime.internal.model.RunConfiguration;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Calls the user's strategy, and keeps its mistakes from harming the run. */
final class StrategyRunner {
  /** A strategy has its time limit divided by this to notice its deadline and return. */
  private static final int GRACE_DIVISOR = 4;

  private StrategyRunner() {}

  /**
   * The strategy's plan or, with a warning, nothing if it has no valid one in time.
   *
   * @param cpuNanos is told the time that the strategy's thread had a core, or the time limit if it
   *     overran that
   */
  static Optional<Mapping> decide(
      RunConfiguration settings, Problem problem, LongConsumer cpuNanos) {
    BalancingPolicy policy = settings.balancing();
    AtomicLong used = new AtomicLong(TimeUnit.NANOSECONDS.convert(policy.timeLimit()));
    String failure;
    try {
      Mapping plan = requireNonNull(runWithDeadline(policy, problem, used), "it is null");
      problem.validate(plan);
      return Optional.of(plan);
    } catch (ExecutionException thrown) {
      failure = "threw " + thrown.getCause();
    } catch (InterruptedException abandoned) {
      throw new CancellationException("the plan is no longer wanted");
    } catch (TimeoutException late) {
      failure = "overran its limit of " + policy.timeLimit().toMillis() + " ms";
    } catch (RuntimeException invalid) {
      failure = "returned an invalid plan (" + invalid.getMessage() + ")";
    } finally {
      cpuNanos.accept(used.get());
    }
    settings
        .observer()
        .warning(describe(policy.balancer()) + " " + failure + "; the mapping stays as it was");
    return Optional.empty();
  }

  /**
   * Names a strategy in a warning. A lambda or an anonymous class has no name that a user would
   * know, so its enclosing class is named.
   */
  private static String describe(Balancer balancer) {
    Class<?> type = balancer.getClass();
    return type.isHidden() || balancer.name().isEmpty()
        ? "the balancer in " + type.getNestHost().getSimpleName()
        : "balancer " + balancer.name();
  }

  /**
   * Runs the strategy on a thread of its own, so that the run can continue if the strategy never
   * returns.
   */
  private static Mapping runWithDeadline(
      BalancingPolicy policy, Problem problem, AtomicLong cpuNanos)
      throws ExecutionException, TimeoutException, InterruptedException {
    FutureTask<Mapping> task =
        new FutureTask<>(
            () -> {
              CpuTimer timer = new CpuTimer();
              try {
                return policy.balancer().balance(problem);
              } finally {
                cpuNanos.set(timer.nanos());
              }
            });
    Thread thread = new Thread(task, "chareot-balancer");
    thread.setDaemon(true);
    thread.start();
    try {
      Duration timeout = policy.timeLimit().plus(policy.timeLimit().dividedBy(GRACE_DIVISOR));
      return task.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } finally {
      task.cancel(true);
    }
  }
}
