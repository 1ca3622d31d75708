package dev.chareot.balancers.internal.topo;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;

/** Runs independent tasks on a bounded number of threads, the caller's among them. */
final class ParallelTasks {
  private ParallelTasks() {}

  /** Each input's result, in order. One thread or one input needs no thread but the caller's. */
  static <T, R> List<R> map(int threads, List<T> inputs, Function<T, R> task) {
    if (threads > 1 && inputs.size() > 1) {
      return mapWithHelpers(Math.min(threads, inputs.size()) - 1, inputs, task);
    }
    List<R> results = new ArrayList<>();
    for (T input : inputs) {
      results.add(task.apply(input));
    }
    return results;
  }

  private static <T, R> List<R> mapWithHelpers(int helpers, List<T> inputs, Function<T, R> task) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(inputs.size());
    AtomicInteger next = new AtomicInteger();
    Runnable work =
        () -> {
          for (int i = next.getAndIncrement(); i < inputs.size(); i = next.getAndIncrement()) {
            results.set(i, task.apply(inputs.get(i)));
          }
        };
    List<Thread> threads = new ArrayList<>();
    CompletableFuture<?>[] running = new CompletableFuture<?>[helpers];
    for (int helper = 0; helper < helpers; helper++) {
      running[helper] = CompletableFuture.runAsync(work, body -> threads.add(startHelper(body)));
    }
    try {
      work.run();
    } finally {
      next.set(inputs.size());
      await(CompletableFuture.allOf(running), threads);
    }
    List<R> ordered = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      ordered.add(results.get(i));
    }
    return ordered;
  }

  private static Thread startHelper(Runnable work) {
    Thread helper = new Thread(work, Thread.currentThread().getName() + "-search");
    helper.setDaemon(true);
    helper.start();
    return helper;
  }

  /**
   * Waits for the helpers, and passes an interruption on to them. An error, such as a full heap,
   * reaches the caller as it would from the caller's thread.
   */
  private static void await(CompletableFuture<?> helpers, List<Thread> threads) {
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException interrupted) {
      threads.forEach(Thread::interrupt);
      Thread.currentThread().interrupt();
    }
    try {
      helpers.join();
    } catch (CompletionException failed) {
      if (failed.getCause() instanceof Error error) {
        throw error;
      }
      throw failed;
    }
  }
}
