package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.host.Engine;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Worker;
import java.time.Duration;
import java.util.List;

/**
 * Keeps what the program sends after its last step out of the last checkpoint, so that a later
 * {@code --steps} can extend the run.
 *
 * <p>A program that has taken the last step's value goes on to ask for results, which a longer run
 * would not do yet. The runtime cannot tell those sends from one that the chares need to finish the
 * step. So once a value of the last step has come, each send waits: for the last checkpoint, or for
 * quiescence, which shows that the chares cannot get there without it.
 */
public final class LastStepGate {
  /** Each send costs a check for quiescence, so a program that makes many is let go. */
  private static final int MAX_SINGLE_SENDS = 1000;

  /** Chares that do not sync may keep each other busy until the held message comes. */
  private static final Duration LEAST_PATIENCE = Duration.ofMinutes(1);

  private final Run run;
  private final Engine engine;
  private final long startNanos;
  private volatile boolean inLastStep;
  private volatile boolean closed;
  private volatile boolean over;
  private volatile boolean holding;
  private int singleSends;

  private record LastStepBegun() implements Envelope {
    @Override
    public void openAt(Worker root) {
      root.run().lastStepGate().inLastStep = true;
    }
  }

  public LastStepGate(Run run, Engine engine) {
    this.run = run;
    this.engine = engine;
    this.startNanos = engine.wallNanos();
  }

  /** A chare on this worker has one step left. The root must know before that step's values. */
  public static void announceLastStep(Worker worker) {
    worker.run().lastStepGate().inLastStep = true;
    if (!worker.run().roster().leads()) {
      worker.send(Run.ROOT, new LastStepBegun());
    }
  }

  /** On the root: a value is about to reach the program. */
  public void noteValue() {
    if (!closed
        && run.attempt().pauses().atEnd()
        && (inLastStep || run.firstStep() == run.plan().lastStep() - 1)) {
      closed = hasCheckpointAfter(run.firstStep());
    }
  }

  /** On the root: the chares go on from a point, after any checkpoint there. */
  public void notePoint(int step) {
    if (!over && !hasCheckpointAfter(step)) {
      over = true;
      engine.wakeProgram();
    }
  }

  private boolean hasCheckpointAfter(int step) {
    return run.plan().hasEnd() && run.points().checkpointAfter(step) <= run.plan().lastStep();
  }

  /** Whether the program waits here. */
  public boolean isHolding() {
    return holding;
  }

  /** On the root, at quiescence: lets the send that waits go. */
  public void letOneThrough() {
    holding = false;
    engine.wakeProgram();
  }

  /** Before each send: holds the program's thread, if need be. */
  public void pass() {
    if (!closed || over || run.port().cancelled() || !run.port().isProgramThread()) {
      return;
    }
    long began = engine.wallNanos();
    long patience = Math.max(LEAST_PATIENCE.toNanos(), began - startNanos);
    holding = true;
    do {
      engine.send(Run.ROOT, List.of(new QuiescenceDetector.Nudge()));
      if (engine.wallNanos() - began > patience) {
        over = true;
      }
    } while (!engine.pauseUntil(() -> !holding || over || run.port().failed()));
    holding = false;
    if (++singleSends == MAX_SINGLE_SENDS) {
      over = true;
    }
    run.port().rethrowFailure();
  }
}
