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
  /** Each held send costs a check for quiescence, so the gate opens for good after this many. */
  private static final int MAX_HELD_SENDS = 1000;

  /**
   * The shortest time after which the gate opens anyway, because chares that do not sync may keep
   * each other busy until the held message comes.
   */
  private static final Duration MIN_TIMEOUT = Duration.ofMinutes(1);

  private final RunPlan plan;
  private final ProgramThread program;
  private final ProgramDriver driver;
  private final Clock clock;
  private final long startNanos;
  private volatile boolean inLastStep;
  private volatile boolean closed;
  private volatile boolean openForGood;
  private volatile boolean holding;
  private int heldSends;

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
   * Notes that a chare on this worker has begun the last step. The root must know that before the
   * step's values come.
   */
  public void announceLastStep(Tree tree, boolean inLeader) {
    inLastStep = true;
    if (!inLeader) {
      tree.sendToRoot(new LastStepBegun());
    }
  }

  /**
   * Closes the gate if the value that is about to reach the program is from the last step. It is
   * called on the root.
   */
  void noteValue() {
    if (!closed
        && plan.checkpointSchedule().atEnd()
        && (inLastStep || plan.firstStep() == plan.steps().lastStep() - 1)) {
      closed = hasCheckpointAfter(plan.firstStep());
    }
  }

  /**
   * Opens the gate for good if no checkpoint follows the barrier that the chares are leaving. It is
   * called on the root.
   */
  public void noteBarrierPassed(int step) {
    if (!openForGood && !hasCheckpointAfter(step)) {
      openForGood = true;
      driver.wakeProgram();
    }
  }

  private boolean hasCheckpointAfter(int step) {
    return plan.steps().hasEnd()
        && plan.barriers().checkpointAfter(step) <= plan.steps().lastStep();
  }

  /** Returns whether the program's thread is held at the gate. */
  boolean isHolding() {
    return holding;
  }

  /** Lets the held send go. The root calls it at quiescence. */
  void letOneThrough() {
    holding = false;
    driver.wakeProgram();
  }

  /** Holds the program's thread, before a send, for as long as the gate is closed. */
  void pass() {
    if (!closed || openForGood || program.cancelled() || !program.isProgramThread()) {
      return;
    }
    long began = clock.wallNanos();
    long timeoutNanos = Math.max(MIN_TIMEOUT.toNanos(), began - startNanos);
    holding = true;
    do {
      driver.send(Tree.ROOT, List.of(new QuiescenceDetector.LivenessCheck()));
      if (clock.wallNanos() - began > timeoutNanos) {
        openForGood = true;
      }
    } while (!driver.pauseUntil(() -> !holding || openForGood || program.failed()));
    holding = false;
    if (++heldSends == MAX_HELD_SENDS) {
      openForGood = true;
    }
    program.rethrowFailure();
  }
}
