package dev.chareot.runtime.internal.program;

import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Tree;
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

  private final RunPlan plan;
  private final ProgramThread program;
  private final ProgramDriver driver;
  private final Clock clock;
  private final long startNanos;
  private volatile boolean inLastStep;
  private volatile boolean closed;
  private volatile boolean over;
  private volatile boolean holding;
  private int singleSends;

  private record LastStepBegun() implements Envelope<LastStepGate> {
    @Override
    public Class<LastStepGate> protocol() {
      return LastStepGate.class;
    }

    @Override
    public void openAt(LastStepGate gate) {
      gate.inLastStep = true;
    }
  }

  public LastStepGate(RunPlan plan, ProgramThread program, ProgramDriver driver, Clock clock) {
    this.plan = plan;
    this.program = program;
    this.driver = driver;
    this.clock = clock;
    this.startNanos = clock.wallNanos();
  }

  /**
   * Whether a chare that has ended this step has only the last one left, and a checkpoint follows
   * that.
   */
  public boolean isLastStepNext(int step) {
    return plan.checkpointSchedule().atEnd() && step >= plan.steps().lastStep() - 1;
  }

  /**
   * From a worker that has such a chare. The root must know before the values of the last step
   * come.
   */
  public void announceLastStep(Tree tree, boolean inLeader) {
    inLastStep = true;
    if (!inLeader) {
      tree.sendToRoot(new LastStepBegun());
    }
  }

  /** On the root: a value is about to reach the program. */
  void noteValue() {
    if (!closed
        && plan.checkpointSchedule().atEnd()
        && (inLastStep || plan.firstStep() == plan.steps().lastStep() - 1)) {
      closed = hasCheckpointAfter(plan.firstStep());
    }
  }

  /** On the root: the chares go on from a point, after any checkpoint there. */
  public void notePoint(int step) {
    if (!over && !hasCheckpointAfter(step)) {
      over = true;
      driver.wakeProgram();
    }
  }

  private boolean hasCheckpointAfter(int step) {
    return plan.steps().hasEnd() && plan.points().checkpointAfter(step) <= plan.steps().lastStep();
  }

  /** Whether the program waits here. */
  boolean isHolding() {
    return holding;
  }

  /** On the root, at quiescence: lets the send that waits go. */
  public void letOneThrough() {
    holding = false;
    driver.wakeProgram();
  }

  /** Before each send: holds the program's thread, if need be. */
  void pass() {
    if (!closed || over || program.cancelled() || !program.isProgramThread()) {
      return;
    }
    long began = clock.wallNanos();
    long patience = Math.max(LEAST_PATIENCE.toNanos(), began - startNanos);
    holding = true;
    do {
      driver.send(Tree.ROOT, List.of(new QuiescenceDetector.LivenessCheck()));
      if (clock.wallNanos() - began > patience) {
        over = true;
      }
    } while (!driver.pauseUntil(() -> !holding || over || program.failed()));
    holding = false;
    if (++singleSends == MAX_SINGLE_SENDS) {
      over = true;
    }
    program.rethrowFailure();
  }
}
