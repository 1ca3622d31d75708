package dev.chareot.runtime.internal.balancing;

import static java.util.Objects.requireNonNull;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Score;
import dev.chareot.runtime.internal.checkpoint.Checkpoints;
import dev.chareot.runtime.internal.collectives.Membership;
import dev.chareot.runtime.internal.collectives.Share;
import dev.chareot.runtime.internal.quiescence.UnfinishedWork;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.run.Configuration;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Leads a run through its balancing points, on the root worker. */
public final class BalancingPoints {
  private final Worker root;
  private final Membership participants = new Membership();
  private final PhaseLog log;
  private final Estimates estimates;
  private final Checkpoints checkpoints;
  private @Nullable Remapping remapping;
  private @Nullable Schedule schedule;

  /** Before this step, chares stop only for checkpoints. */
  private int nextStop;

  private boolean busy;
  private boolean started;
  private boolean hasParticipants;

  /** Whether a chare was created from outside once steps had been taken. Its own may lag. */
  private boolean hasLatecomers;

  private long runStartNanos;
  private int reportedStep;
  private int formerLastStep = -1;

  public BalancingPoints(Worker root) {
    this.root = root;
    this.log = new PhaseLog(root.run());
    this.estimates = new Estimates(root, log);
    this.checkpoints = new Checkpoints(root);
  }

  /** The run's time counts from its first chares, not from the program's reading of its input. */
  public void startClock() {
    if (!started) {
      started = true;
      runStartNanos = root.nanoTime();
      log.begin(root.run().firstStep(), runStartNanos, PhaseLog.Entrance.FREE);
      estimates.phaseBegan(runStartNanos);
    }
  }

  /** Adds a chare, if it syncs, at the step of the last balancing point that has begun. */
  public void enrol(Resident resident) {
    if (Steps.takesPart(resident)) {
      hasParticipants = true;
      hasLatecomers |= reportedStep > root.run().firstStep();
      int begun = participants.enrol();
      resident.startAtStep(begun == 0 ? root.run().firstStep() : points().stepOf(begun - 1));
    }
  }

  /** Adds a chare from a checkpoint, which may have synced again while it was held. */
  public void readmit(Resident resident) {
    if (Steps.takesPart(resident)) {
      hasParticipants = true;
      Share.BALANCING.reset(resident);
      participants.enrolFromStart(points().countUpTo(resident.step()));
    }
  }

  /** Goes on once the chares are in place, from the checkpoint of a run that had this last step. */
  public void resume(int lastStep) {
    formerLastStep = lastStep;
    startClock();
    stopIfReady();
  }

  void withdraw(int step, long share) {
    participants.withdraw(points().countUpTo(step), share);
    stopIfReady();
  }

  void arrive(int step, long shares) {
    participants.add(points().countUpTo(step) - 1, shares);
    stopIfReady();
  }

  void reportProgress(int step) {
    if (step > reportedStep) {
      reportedStep = step;
      root.run().configuration().observer().stepReached(step);
    }
  }

  private void stopIfReady() {
    OptionalInt point = busy ? OptionalInt.empty() : pollStop();
    if (point.isEmpty()) {
      return;
    }
    busy = true;
    int step = points().stepOf(point.getAsInt());
    reportProgress(step);
    Checkpoints.Sequel sequel = checkpoints.sequelAt(step);
    Runnable goOn =
        () -> checkpoints.take(step, points().checkpointsAt(step), sequel, () -> release(step));
    // A regrouping is called off if the run cannot be saved, so it does not replace a balancing.
    boolean balancing =
        sequel != Checkpoints.Sequel.STOP && step >= nextStop && points().mayBalanceAt(step);
    if (!balancing && sequel == Checkpoints.Sequel.GO_ON) {
      goOn.run();
      return;
    }
    estimates.phaseEnded();
    long began = root.nanoTime();
    root.polls()
        .askAll(
            new Metering.HandOver(step, true),
            reports -> {
              PhaseLog.Ended ended = log.end(step, began, reports);
              if (balancing) {
                balance(step, began, ended, goOn);
              } else {
                beginPhase(step, root.nanoTime(), PhaseLog.Entrance.FREE);
                goOn.run();
              }
            });
  }

  /** The next point at which chares stop, if all have reached it. */
  private OptionalInt pollStop() {
    OptionalInt point = participants.pollComplete();
    while (point.isPresent() && !stopsAt(points().stepOf(point.getAsInt()))) {
      point = participants.pollComplete();
    }
    return point;
  }

  private boolean stopsAt(int step) {
    return step >= nextStop || points().checkpointsAt(step);
  }

  private void balance(int step, long began, PhaseLog.Ended ended, Runnable then) {
    Mapping plan = schedule().isDue(ended.outlook()) ? decide(ended) : ended.mapping();
    Remapping moves = new Remapping(root, ended, plan);
    remapping = moves;
    moves.start(
        () -> {
          long now = root.nanoTime();
          PhaseLog.Entrance price = moves.price((now - began) / 1e6);
          beginPhase(step, now, price);
          root.probe().balanced(step, price.migrations(), price.balanceMs());
          remapping = null;
          nextStop = step + schedule().stepsToNextStop(price.balanceMs());
          then.run();
        });
  }

  private void beginPhase(int step, long now, PhaseLog.Entrance price) {
    log.begin(step, now, price);
    estimates.phaseBegan(now);
  }

  private void release(int step) {
    busy = false;
    root.run().lastStepGate().notePoint(step);
    int lastFreeStep = Math.min(nextStop, points().checkpointAfter(step)) - 1;
    root.sendToAll(new Steps.Release(Math.max(step, lastFreeStep)));
    stopIfReady();
  }

  Remapping remapping() {
    return requireNonNull(remapping);
  }

  private Mapping decide(PhaseLog.Ended ended) {
    Configuration settings = root.run().configuration();
    Mapping plan = settings.balancing().decide(ended.graph(), ended.mapping(), settings);
    schedule().planned(() -> Score.of(ended.graph(), settings.machine(), plan));
    return plan;
  }

  /** Ends the last phase of a run that is quiescent. */
  public void finish(CompletableFuture<Measurements> result) {
    startClock();
    estimates.phaseEnded();
    long now = root.nanoTime();
    // An observer may record the last phase, for strategies to be tried on later.
    boolean forBalancer = root.run().observation().sampled();
    root.polls()
        .askAll(
            new Metering.HandOver(Integer.MAX_VALUE, forBalancer),
            reports -> {
              StepTimes times = new StepTimes();
              reports.forEach(report -> times.merge(report.times()));
              int firstStep = root.run().firstStep();
              int steps = Math.max(firstStep, times.lastStep());
              reportProgress(steps);
              requireNewEndHeeded(steps);
              if (!log.endsEmpty(steps)) {
                log.end(steps, steps == firstStep ? now : times.lastNanos(), reports);
              }
              long chares = reports.stream().mapToLong(WorkerReport::created).sum();
              double wallMs = times.secondHalfMsPerStep(firstStep, runStartNanos);
              UnfinishedWork.find(
                  root,
                  work -> {
                    requireStepsTaken(work);
                    result.complete(new Measurements(chares, steps, wallMs, log.phases()));
                  });
            });
  }

  /** Chares may stop early together, as when they have converged, but not leave one behind. */
  private void requireStepsTaken(UnfinishedWork work) {
    StepPlan plan = root.run().plan();
    if (plan.hasEnd()
        && !root.run().port().cancelled()
        && work.hasLaggardsBefore(plan.lastStep())
        && (work.holdsChares() || !hasLatecomers)) {
      throw new Abort(
          "the run ended short of its %d planned steps: %s\nA chare that stops before the others must destroy() itself, or the program must cancel()"
              .formatted(plan.lastStep(), work.describeLaggards()));
    }
  }

  private void requireNewEndHeeded(int steps) {
    int planned = root.run().plan().lastStep();
    if (steps == formerLastStep && steps != planned) {
      throw new Abort(
          ("the chares stopped at step %d, as before the restart, and not at %d: their fields come from"
                  + " the checkpoint, so keep the last step in a read-only value")
              .formatted(steps, planned));
    }
  }

  /** Shows the observer the phase so far, unless it has been shown lately. */
  public void estimateIfDue() {
    estimates.askIfDue();
  }

  /** Gives up a checkpoint, or fails a run whose chares have been on the move, after too long. */
  public void checkDeadline() {
    checkpoints.checkDeadline();
    checkpoints.answerWaitingJvms(started && !hasParticipants);
    if (remapping != null) {
      remapping.checkDeadline();
    }
  }

  /** The step of the balancing point that some chares have reached and others have not. */
  public OptionalInt unfinishedStep() {
    return participants.unfinished().stream().map(points()::stepOf).findFirst();
  }

  /** Made at the first stop, when the program has planned its steps. */
  private Schedule schedule() {
    if (schedule == null) {
      schedule = Schedule.of(root.run());
    }
    return schedule;
  }

  private Points points() {
    return root.run().points();
  }
}
