package dev.chareot.runtime.internal.scheduling;

import dev.chareot.runtime.internal.transport.Envelope;

/**
 * Runs a worker's tasks, unless the run has been cancelled or its chares are being saved or
 * restored.
 */
public final class Scheduler {
  private final TaskQueue queue;
  private final TaskSource stealable;
  private final TaskContext context;
  private final Stopwatch stopwatch;
  private boolean halted;
  private boolean paused;

  /** Stops a worker from running any more of the chares' code, when the program cancels the run. */
  public record Halt() implements Envelope<Scheduler> {
    @Override
    public Class<Scheduler> protocol() {
      return Scheduler.class;
    }

    @Override
    public void openAt(Scheduler scheduler) {
      scheduler.halted = true;
    }
  }

  public Scheduler(
      TaskQueue queue, TaskSource stealable, TaskContext context, Stopwatch stopwatch) {
    this.queue = queue;
    this.stealable = stealable;
    this.context = context;
    this.stopwatch = stopwatch;
  }

  /**
   * Runs the next task, and further ones for as long as each is too brief to have been timed.
   *
   * @return false if there was none to run
   */
  public boolean runTasks(int maxTasks) {
    Task task = halted || paused ? null : queue.next(stealable);
    if (task == null) {
      return false;
    }
    long before = stopwatch.nanos();
    task.runOn(context);
    for (int left = maxTasks - 1; left > 0; left--) {
      task = stopwatch.nanos() == before ? queue.next(stealable) : null;
      if (task == null) {
        break;
      }
      task.runOn(context);
    }
    return true;
  }

  /** Holds the chares' work back while they are saved or restored, or lets it go on. */
  public void pause(boolean pause) {
    paused = pause;
  }

  /** Returns how many messages are queued, or 0 while no task may run. */
  public int runnableMessages() {
    return halted || paused ? 0 : queue.waitingMessages();
  }
}
