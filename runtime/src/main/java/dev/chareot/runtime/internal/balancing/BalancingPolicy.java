package dev.chareot.runtime.internal.balancing;

import static java.util.Objects.requireNonNull;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.balancers.Effort;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.internal.run.Configuration;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** When to balance, and with which strategy. */
public record BalancingPolicy(
    Balancer balancer,
    Map<String, String> options,
    int every,
    double imbalance,
    Effort effort,
    Duration timeLimit) {

  /** Time for a strategy to notice its deadline and return, as a share of its limit. */
  private static final int GRACE_DIVISOR = 4;

  public BalancingPolicy {
    Balancers.checkOptions(balancer, options);
  }

  /** The steps between balancing points, 0 if there are none, or {@link StepPlan#AUTO}. */
  public int period() {
    return balancer.name().equals("none") ? 0 : every;
  }

  /** The strategy's plan or, with a warning, the current mapping if it has no valid one in time. */
  Mapping decide(LoadGraph graph, Mapping current, Configuration settings) {
    Problem problem =
        Problem.builder(graph, settings.machine())
            .current(current)
            .imbalanceLimit(imbalance)
            .effort(effort)
            .options(options)
            .timedLoads(settings.load() == LoadSource.MEASURED)
            .seed(settings.seed())
            .timeLimit(timeLimit)
            .build();
    String trouble;
    try {
      Mapping plan = requireNonNull(runWithDeadline(problem), "it is null");
      problem.validate(plan);
      return plan;
    } catch (ExecutionException thrown) {
      trouble = "threw " + thrown.getCause();
    } catch (TimeoutException | InterruptedException late) {
      trouble = "overran its limit of " + timeLimit.toMillis() + " ms";
    } catch (RuntimeException invalid) {
      trouble = "returned an invalid plan (" + invalid.getMessage() + ")";
    }
    settings
        .observer()
        .warning(describe(balancer) + " " + trouble + "; the mapping stays as it was");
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
  private Mapping runWithDeadline(Problem problem)
      throws ExecutionException, TimeoutException, InterruptedException {
    FutureTask<Mapping> task = new FutureTask<>(() -> balancer.balance(problem));
    Thread thread = new Thread(task, Thread.currentThread().getName() + "-balancer");
    thread.setDaemon(true);
    thread.start();
    try {
      Duration patience = timeLimit.plus(timeLimit.dividedBy(GRACE_DIVISOR));
      return task.get(patience.toMillis(), TimeUnit.MILLISECONDS);
    } finally {
      task.cancel(true);
    }
  }
}
