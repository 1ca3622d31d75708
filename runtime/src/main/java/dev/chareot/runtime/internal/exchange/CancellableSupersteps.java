package dev.chareot.runtime.internal.exchange;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Supersteps that any JVM can call off. Its wish travels with the next tally that all JVMs get, so
 * they all end at the same superstep, and none waits for another's frames.
 */
public final class CancellableSupersteps implements Supersteps {
  private final Supersteps steps;
  private final BooleanSupplier cancelled;

  private CancellableSupersteps(Supersteps steps, BooleanSupplier cancelled) {
    this.steps = steps;
    this.cancelled = cancelled;
  }

  /** Runs this JVM's part of a computation. The result is empty if a JVM has called it off. */
  public static <T> CompletableFuture<Optional<T>> run(
      Supersteps steps,
      BooleanSupplier cancelled,
      Function<Supersteps, CompletableFuture<T>> computation) {
    return computation
        .apply(new CancellableSupersteps(steps, cancelled))
        .thenApply(Optional::of)
        .exceptionallyCompose(
            failure ->
                failure instanceof CompletionException
                        && failure.getCause() instanceof CancellationException
                    ? CompletableFuture.completedFuture(Optional.empty())
                    : CompletableFuture.failedFuture(failure));
  }

  @Override
  public int self() {
    return steps.self();
  }

  @Override
  public int jvms() {
    return steps.jvms();
  }

  @Override
  public CompletableFuture<List<Parcel>> exchange(Outgoing outgoing) {
    return steps.exchange(outgoing);
  }

  @Override
  public CompletableFuture<Tally> combine(Tally own) {
    int wish = own.maxima().length;
    double[] maxima = Arrays.copyOf(own.maxima(), wish + 1);
    maxima[wish] = cancelled.getAsBoolean() ? 1 : 0;
    return steps
        .combine(new Tally(own.sums(), maxima))
        .thenApply(
            all -> {
              if (all.maxima()[wish] > 0) {
                throw new CancellationException("the computation is no longer wanted");
              }
              return new Tally(all.sums(), Arrays.copyOf(all.maxima(), wish));
            });
  }

  @Override
  public CompletableFuture<Tally> combineAtLeader(Tally own) {
    return steps.combineAtLeader(own);
  }
}
