package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.RunFailedException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The tasks for the thread that called {@code join}, in order. Any thread may add one. */
final class ServingThread {
  private final BlockingQueue<Task> tasks = new LinkedBlockingQueue<>();

  private record Task(Runnable work, boolean last) {}

  void add(Runnable work) {
    tasks.add(new Task(work, false));
  }

  void endWith(Runnable work) {
    tasks.add(new Task(work, true));
  }

  void fail(RuntimeException why) {
    endWith(
        () -> {
          throw why;
        });
  }

  /** Runs the tasks on this thread, up to the first that ends the service. */
  void run() {
    try {
      Task next;
      do {
        next = tasks.take();
        next.work().run();
      } while (!next.last());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("the run was interrupted", null);
    }
  }
}
