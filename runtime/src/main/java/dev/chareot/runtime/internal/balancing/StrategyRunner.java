package dev.chareot.runtime.internal.balancing;

import static java.util.Objects.requireNonNull;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.runtime.internal.model.BalancingPolicy;
import dev.chareot.runtime.internal.model.RunConfiguration;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Calls the user's strategy, and keeps its mistakes from harming the run. */
final class StrategyRunner {
  /** Time for a strategy to notice its deadline and return, as a share of its limit. */
  private static final int GRACE_DIVISOR = 4;

  private StrategyRunner() {}

  /** The strategy's plan or, with a warning, the current mapping if it has no valid one in time. */
  static Mapping decide(RunConfiguration settings, LoadGraph graph, Mapping current) {
    BalancingPolicy policy = settings.balancing();
    Problem problem =
        Problem.builder(graph, settings.machine())
            .current(current)
            .imbalanceLimit(policy.imbalance())
            .effort(policy.effort())
            .options(policy.options())
            .timedLoads(settings.measuresLoad())
            .seed(settings.seed())
            .timeLimit(policy.timeLimit())
            .build();
    String trouble;
    try {
      Mapping plan = requireNonNull(runWithDeadline(policy, problem), "it is null");
      problem.validate(plan);
      return plan;
    } catch (ExecutionException thrown) {
      trouble = "threw " + thrown.getCause();
    } catch (TimeoutException | InterruptedException late) {
      trouble = "overran its limit of " + policy.timeLimit().toMillis() + " ms";
    } catch (RuntimeException invalid) {
      trouble = "returned an invalid plan (" + invalid.getMessage() + ")";
    }
    settings
        .observer()
        .warning(describe(policy.balancer()) + " " + trouble + "; the mapping stays as it was");
    return current;
  }

  /** A lambda or an anonymous class has no name of its own that a user would know. */
  private static String describe(Balancer balancer) {
    Class<?> type = balancer.getClass();
    return type.isHidden() || balancer.name().isEmpty()
        ? "the balancer in " + type.getNestHost().getSimpleName()
        : "balancer " + balancer.name();
  }

  /** A thread of its own lets the run go on without a strategy that never returns. */
  private static Mapping runWithDeadline(BalancingPolicy policy, Problem problem)
      throws ExecutionException, TimeoutException, InterruptedException {
    FutureTask<Mapping> task = new FutureTask<>(() -> policy.balancer().balance(problem));
    Thread thread = new Thread(task, Thread.currentThread().getName() + "-balancer");
    thread.setDaemon(true);
    thread.start();
    try {
      Duration patience = policy.timeLimit().plus(policy.timeLimit().dividedBy(GRACE_DIVISOR));
      return task.get(patience.toMillis(), TimeUnit.MILLISECONDS);
    } finally {
      task.cancel(true);
    }
  }
}
