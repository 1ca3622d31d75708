package dev.chareot.runtime.internal.coordination;

import dev.chareot.runtime.internal.collectives.ContributionWeight;
import dev.chareot.runtime.internal.collectives.WeightSplitter;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.model.WaitList;
import dev.chareot.runtime.internal.scheduling.ChareExecutor;
import dev.chareot.runtime.internal.scheduling.Membership;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.Residents;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.function.IntConsumer;

/** Counts the steps of one worker's chares, and holds them at barriers. */
public final class StepBarrier implements Membership {
  private static final long ROOT_PROGRESS_INTERVAL_NANOS = 100_000_000;

  /** The other workers' reports all cross the links next to the root, and seldom tell it more. */
  private static final long PROGRESS_INTERVAL_NANOS = 500_000_000;

  private final Tree tree;
  private final Residents residents;
  private final ChareExecutor executor;
  private final RunPlan plan;
  private final BarrierRoot root;
  private final WeightSplitter weights;
  private final ArrivalReporter arrivals;

  private int releasedStep;

  /**
   * Whether a chare may have been held since the last release. Most releases come before any is.
   */
  private boolean holdsChares;

  private int latestStep;
  private long lastProgressNanos;

  private interface Message extends Envelope<Coordinator> {
    @Override
    default Class<Coordinator> protocol() {
      return Coordinator.class;
    }
  }

  private record Progress(int step) implements Message {
    @Override
    public void openAt(Coordinator coordinator) {
      coordinator.barrier().reportProgress(step);
    }
  }

  private record Arrival(int step, long weight) implements Message {
    @Override
    public void openAt(Coordinator coordinator) {
      coordinator.barrier().arrive(step, weight);
      coordinator.stopIfReady();
    }
  }

  private record Withdrawal(int step, long weight) implements Message {
    @Override
    public void openAt(Coordinator coordinator) {
      coordinator.barrier().withdraw(step, weight);
      coordinator.stopIfReady();
    }
  }

  /** Lets chares pass every barrier up to and including a step. */
  record Release(int step) implements Envelope<StepBarrier> {
    @Override
    public Class<StepBarrier> protocol() {
      return StepBarrier.class;
    }

    @Override
    public void openAt(StepBarrier barrier) {
      barrier.releasedStep = Math.max(barrier.releasedStep, step);
      if (barrier.holdsChares) {
        barrier.holdsChares = false;
        barrier.residents.forEachResident(barrier.executor::scheduleResume);
      }
    }
  }

  /**
   * Creates one worker's half of the barrier.
   *
   * @param farFromRoot whether the worker is in another JVM than the root
   * @param progress is told, on the root, each step that is the furthest so far
   */
  public StepBarrier(
      int worker,
      boolean farFromRoot,
      Tree tree,
      Residents residents,
      ChareExecutor executor,
      RunPlan plan,
      IntConsumer progress) {
    this.tree = tree;
    this.residents = residents;
    this.executor = executor;
    this.plan = plan;
    this.root = new BarrierRoot(tree, plan, progress);
    this.arrivals =
        new ArrivalReporter(
            residents, farFromRoot, (step, weight) -> tree.sendToRoot(new Arrival(step, weight)));
    this.weights = new WeightSplitter(ContributionWeight.BARRIERS, worker, plan.firstStep());
  }

  /** Returns the half of the protocol that only the root worker uses. */
  public BarrierRoot root() {
    return root;
  }

  /** Ends a step of the running chare, and counts its arrival if the step ends at a barrier. */
  public void sync(Resident resident) {
    executor.requireNotMoving("sync");
    if (!resident.takesSteps()) {
      throw new IllegalStateException(
          "only a member of a collection whose class overrides onResume() may call sync()");
    }
    executor.markUneven();
    resident.countSync();
    if (plan.barriers().includes(resident.step())) {
      arrivals.add(resident.step(), ContributionWeight.BARRIERS.of(resident));
    }
  }

  /**
   * Notes that the entry method which synced has returned, and reports progress to the root a few
   * times a second.
   */
  public void stepEnded(int step, long nanos) {
    if (step > latestStep) {
      long interval = tree.isRoot() ? ROOT_PROGRESS_INTERVAL_NANOS : PROGRESS_INTERVAL_NANOS;
      if (latestStep == 0 || nanos - lastProgressNanos > interval) {
        lastProgressNanos = nanos;
        tree.sendToRoot(new Progress(step));
      }
      latestStep = step;
    }
  }

  /** The furthest step that a chare has ended on this worker. */
  public int latestStep() {
    return latestStep;
  }

  /** Whether chares may go on past the end of a step. */
  public boolean mayPass(int step) {
    boolean passes = step <= releasedStep || !plan.barriers().includes(step);
    holdsChares |= !passes;
    return passes;
  }

  /** Reports to the root the chares that have reached a barrier, as far as that is due. */
  public void flush() {
    arrivals.flush();
  }

  @Override
  public boolean counts(Resident chare) {
    return chare.takesSteps();
  }

  @Override
  public void enrol(Resident newcomer) {
    root.enrol(newcomer);
  }

  @Override
  public void readmit(Resident restored) {
    root.readmit(restored);
  }

  @Override
  public boolean inherit(Resident inserter, Resident newcomer) {
    if (!inserter.takesSteps()) {
      return false;
    }
    newcomer.startAtStep(inserter.step());
    weights.split(inserter, newcomer);
    return true;
  }

  /** Takes a deleted chare out of the barriers that it has not reached. */
  @Override
  public void withdraw(Resident deleted) {
    if (deleted.takesSteps()) {
      tree.sendToRoot(new Withdrawal(deleted.step(), ContributionWeight.BARRIERS.of(deleted)));
    }
  }

  WaitList missingFrom(int step) {
    WaitList waits = new WaitList();
    residents.forEachResident(
        resident -> {
          if (resident.takesSteps() && resident.step() < step) {
            waits.add(
                "the balancing point at step " + step + " waits for",
                () -> resident + " (at step " + resident.step() + ")");
          }
        });
    return waits;
  }

  StepProgress progress() {
    StepProgress progress = new StepProgress();
    residents.forEachResident(progress::add);
    return progress;
  }
}
