package dev.chareot.runtime.internal.timeline;

import dev.chareot.runtime.internal.balancing.Steps;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Logs one worker's tasks and messages while they are in the window. Only its thread calls this.
 */
public final class Capture {
  /** Work after a task's last message is a task of its own from this length on. */
  private static final long LONG_TAIL_NANOS = 5_000;

  private static final long NEVER = Long.MAX_VALUE;

  private final Worker worker;
  private final boolean on;
  private Window window;
  private List<SeenTask> tasks = new ArrayList<>();
  private @Nullable Links links;
  private long messages;
  private long missed;
  private double busyNanos;
  private @Nullable SeenTask running;
  private @Nullable SeenMessage lastOutput;
  private boolean clocked;
  private long startOffset;
  private long lastSendOffset;

  public Capture(Worker worker) {
    this.worker = worker;
    on = Predictions.wanted(worker.run().configuration());
    window = new Window(worker.run(), worker.run().firstStep());
    links = Links.ifNeeded(worker.run());
  }

  /** One set of contributions has been combined into another. */
  void joined(SeenMessage part, SeenMessage whole) {
    if (links != null) {
      links.join(part, whole);
    }
  }

  /** An entry method is about to run. */
  public void begin(Resident chare, Invocation invocation, boolean timed) {
    if (on) {
      SeenMessage input = ofThisPhase(invocation.seen());
      begin(chare, SeenTask.Kind.PLAIN, input == null ? stepOf(chare) : input.step, input, timed);
    }
  }

  /** A chare is about to be created or resumed. */
  public void begin(Resident chare) {
    if (on) {
      int step = chare.step() == 0 ? stepOf(chare) : chare.resumedStep();
      begin(chare, SeenTask.Kind.OPENING, step, null, true);
    }
  }

  /** The chare's code has returned, after this long. */
  public void end(Resident chare, double nanos) {
    if (on && !worker.run().plan().isOver(chare.resumedStep())) {
      busyNanos += nanos;
    }
    if (running != null) {
      if (nanos - (double) lastSendOffset > LONG_TAIL_NANOS) {
        split(running, SeenTask.Kind.PLAIN, lastSendOffset);
      }
      running.nanos = (float) Math.max(0, nanos - (double) startOffset);
      running = null;
    }
  }

  /** A message is about to leave. */
  public void sending(Target target, Invocation invocation) {
    if (running != null) {
      invocation.seen(output(running, invocation.bytes(), target instanceof Target.All));
      lastSendOffset = clocked ? offset() : NEVER;
    }
  }

  /** The running chare contributes to a reduction. */
  public @Nullable SeenMessage contributing() {
    return running == null ? null : output(running, 0, false);
  }

  /** The running chare adds to a set that its gather does not expect yet. */
  public void earlyPart(Object set) {
    if (running != null && running.kind == SeenTask.Kind.PLAIN) {
      running.kind = SeenTask.Kind.EARLY_PART;
      running.gather = System.identityHashCode(set);
    }
  }

  /** A gather's handler is about to run. */
  public void gathered(Object set) {
    if (running != null) {
      split(running, SeenTask.Kind.HANDLER, clocked ? offset() : startOffset).gather =
          System.identityHashCode(set);
    }
  }

  /**
   * Completes a reduction, so that the result depends on the contributions.
   *
   * @param receiver the chare that a section's reduction goes straight to; null at the root
   * @param completion sends the result, and returns its size
   */
  public long reduce(
      @Nullable SeenMessage contributions, @Nullable Resident receiver, LongSupplier completion) {
    SeenMessage input = ofThisPhase(contributions);
    if (input == null) {
      return completion.getAsLong();
    }
    begin(receiver, SeenTask.Kind.REDUCTION, input.step, input, false);
    long bytes = completion.getAsLong();
    input.bytes = (float) bytes;
    input.tree = receiver == null;
    running = null;
    return bytes;
  }

  /** Hands over a phase's log, and starts that of the phase that begins at the given step. */
  public TaskLog handOver(int step) {
    TaskLog log = new TaskLog(tasks, window.endStep(), missed, busyNanos, links);
    links = Links.ifNeeded(worker.run());
    window = new Window(worker.run(), step);
    tasks = new ArrayList<>();
    missed = 0;
    busyNanos = 0;
    return log;
  }

  private void begin(
      @Nullable Resident chare,
      SeenTask.Kind kind,
      int step,
      @Nullable SeenMessage input,
      boolean timed) {
    if (!window.holds(step)) {
      return;
    }
    if (window.take()) {
      // The simulator's clock draws on its seed, and a run must replay whether captured or not.
      clocked = timed && worker.run().inspector() == null;
      start(new SeenTask(chare, kind, step, input), 0);
    } else {
      missed++;
    }
  }

  private SeenTask split(SeenTask head, SeenTask.Kind kind, long offset) {
    head.nanos = (float) (offset - startOffset);
    window.take();
    return start(new SeenTask(worker.executor().running(), kind, head.step, null), offset);
  }

  private SeenTask start(SeenTask task, long offset) {
    tasks.add(task);
    running = task;
    lastOutput = null;
    startOffset = offset;
    lastSendOffset = NEVER;
    return task;
  }

  private @Nullable SeenMessage output(SeenTask sender, long bytes, boolean tree) {
    // What is sent after sync() belongs to the next step.
    Resident chare = worker.executor().running();
    int step = Math.max(sender.step, chare == null ? 0 : chare.step());
    if (!window.holds(step) || !window.take()) {
      return null;
    }
    long id = messages++ * worker.run().workers() + worker.id();
    SeenMessage message = new SeenMessage(id, window.firstStep(), step, bytes, tree);
    if (links != null) {
      links.add(message);
    }
    if (lastOutput == null) {
      sender.firstOutput = message;
    } else {
      lastOutput.next = message;
      lastOutput.hasNext = true;
    }
    lastOutput = message;
    return message;
  }

  /** A chare that never syncs is taken to be as far on as its worker. */
  private int stepOf(Resident chare) {
    return chare.step() > 0 || Steps.takesPart(chare)
        ? chare.step()
        : worker.steps().times().lastStep();
  }

  private @Nullable SeenMessage ofThisPhase(@Nullable SeenMessage message) {
    return message != null && message.phase == window.firstStep() ? message : null;
  }

  private long offset() {
    return worker.nanoTime() - worker.stopwatch().nanos();
  }
}
