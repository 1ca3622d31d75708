package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.coordination.BarrierAgenda;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.coordination.RunState;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.storage.CheckpointSummary;
import dev.chareot.runtime.internal.storage.RecoveryState;
import dev.chareot.runtime.internal.storage.ShardAppender;
import dev.chareot.runtime.internal.transport.Tree;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes a checkpoint at a barrier. If the attempt is to end there, it leaves the workers paused and
 * the program frozen, so that nothing happens which the checkpoint does not hold.
 */
public final class CheckpointParticipant implements BarrierParticipant {
  /**
   * How long to wait for messages to drain. The wait needs a limit, because chares that do not sync
   * may keep each other busy for ever.
   */
  private static final Duration DRAIN_TIMEOUT = Duration.ofMinutes(1);

  /**
   * This many skipped checkpoints in a row end the run, because their cause is then unlikely to
   * pass.
   */
  private static final int MAX_SKIPS = 3;

  private final Tree tree;
  private final Roster roster;
  private final RunPlan plan;
  private final Clock clock;
  private final RecoveryState recovery;
  private final ProgramSnapshots program;
  private final RunObserver observer;

  /** Whether the user has asked for the checkpoint at this barrier, by its step or its time. */
  private boolean scheduled;

  private int skips;
  private @Nullable Request draining;

  private record Request(
      BarrierAgenda agenda,
      long beganNanos,
      long beganWallNanos,
      CompletableFuture<Boolean> done) {}

  public CheckpointParticipant(
      Tree tree,
      Roster roster,
      RunPlan plan,
      Clock clock,
      RecoveryState recovery,
      ProgramSnapshots program,
      RunObserver observer) {
    this.tree = tree;
    this.roster = roster;
    this.plan = plan;
    this.clock = clock;
    this.recovery = recovery;
    this.program = program;
    this.observer = observer;
  }

  @Override
  public RunState state() {
    return RunState.CHECKPOINTING;
  }

  @Override
  public int nextStopAfter(int step) {
    return plan.barriers().checkpointAfter(step);
  }

  @Override
  public boolean wantsStop() {
    return recovery.isOverdue(clock.wallNanos());
  }

  @Override
  public void plan(BarrierAgenda agenda) {
    scheduled =
        plan.barriers().checkpointsAt(agenda.step()) || recovery.isOverdue(clock.wallNanos());
    if (scheduled) {
      agenda.add(RunState.CHECKPOINTING);
    }
  }

  @Override
  public CompletableFuture<?> act(BarrierAgenda agenda) {
    Request request =
        new Request(agenda, clock.nanoTime(), clock.wallNanos(), new CompletableFuture<>());
    draining = request;
    program.freezeWhenDrained(() -> save(request));
    return request.done();
  }

  @Override
  public void checkDeadline() {
    Request request = draining;
    if (request != null && clock.wallNanos() - request.beganWallNanos() > DRAIN_TIMEOUT.toNanos()) {
      draining = null;
      program.freezeWhenDrained(null);
      giveUp(request, "chares that do not sync were still busy after a minute");
    }
  }

  private void save(Request request) {
    draining = null;
    Optional<String> obstacle = program.obstacle();
    if (program.cancelled()) {
      // The run is about to end, and a restart would set the halted chares going again.
      request.agenda().exit(BarrierAgenda.Exit.NONE);
      resumeProgram(request);
    } else if (obstacle.isPresent()) {
      giveUp(request, obstacle.get());
    } else {
      writeShards(request);
    }
  }

  private void writeShards(Request request) {
    ShardAppender store;
    try {
      store = recovery.beginCheckpoint(isForUser(request));
    } catch (IOException failed) {
      giveUp(request, unwritable(failed));
      return;
    }
    CheckpointSummary summary = program.summarize(request.agenda().step());
    tree.<WorkerSnapshotter.Outcome>scatterGather(
        worker ->
            roster.together(worker, Tree.ROOT)
                ? new WorkerSnapshotter.SaveInto(store, worker)
                : new WorkerSnapshotter.Save(),
        outcomes ->
            finish(request, commit(request, store, summary, outcomes), this::resumeWorkers));
  }

  /**
   * Returns whether the user wants this checkpoint. One that is taken only so that a JVM can join
   * or leave stays in memory, and is not announced.
   */
  private boolean isForUser(Request request) {
    return scheduled || request.agenda().exit() != BarrierAgenda.Exit.REGROUP;
  }

  /**
   * Stores the shards of other JVMs and commits the checkpoint. Returns the cause if that, or any
   * worker's shard, failed.
   */
  private Optional<String> commit(
      Request request,
      ShardAppender store,
      CheckpointSummary summary,
      List<WorkerSnapshotter.Outcome> outcomes) {
    Optional<String> failure =
        outcomes.stream()
            .map(WorkerSnapshotter.Outcome::failure)
            .filter(Objects::nonNull)
            .findFirst();
    try {
      if (failure.isEmpty()) {
        for (int worker = 0; worker < outcomes.size(); worker++) {
          for (byte[] section : outcomes.get(worker).sections()) {
            store.append(worker, section);
          }
        }
        announce(request, recovery.commitCheckpoint(summary));
      }
      return failure;
    } catch (IOException failed) {
      return Optional.of(unwritable(failed));
    } finally {
      recovery.discardUnfinished();
    }
  }

  private void announce(Request request, long bytes) {
    if (isForUser(request)) {
      skips = 0;
      observer.checkpointed(
          request.agenda().step(), bytes, (clock.nanoTime() - request.beganNanos()) / 1e6);
    }
  }

  static String unwritable(IOException failed) {
    return "it cannot be written (" + failed.getMessage() + ")";
  }

  /** Ends a checkpoint that has failed before any worker was paused for it. */
  private void giveUp(Request request, String cause) {
    finish(request, Optional.of(cause), Runnable::run);
  }

  /**
   * Ends a checkpoint, taken or failed. The run goes on unless the attempt ends at this barrier: a
   * stop does so in either case, and a change of JVMs only with its checkpoint.
   *
   * @param resume sets going any workers that were paused, and then runs its argument
   */
  private void finish(Request request, Optional<String> failure, Consumer<Runnable> resume) {
    BarrierAgenda agenda = request.agenda();
    failure.ifPresent(
        cause ->
            agenda.checkpointFailed(
                new BarrierAgenda.CheckpointFailure(cause, request.beganWallNanos())));
    boolean endsAttempt =
        switch (agenda.exit()) {
          case NONE -> false;
          case REGROUP -> failure.isEmpty();
          case STOP -> true;
        };
    if (endsAttempt) {
      request.done().complete(true);
      return;
    }
    resume.accept(
        () -> {
          if (scheduled && failure.isPresent()) {
            skip(agenda.step(), failure.get());
          }
          resumeProgram(request);
        });
  }

  private void resumeWorkers(Runnable then) {
    tree.gather(
        new WorkerSnapshotter.RunAfterMove(),
        answers -> {
          tree.broadcast(new WorkerSnapshotter.Resume());
          then.run();
        });
  }

  /**
   * Warns of a skipped checkpoint, or stops the run if no later one is likely to succeed, since it
   * must not go on unprotected. A run that has taken its last step just finishes.
   */
  private void skip(int step, String cause) {
    boolean lasting = ++skips >= MAX_SKIPS || program.obstacle().isPresent();
    if (lasting && !plan.steps().isOver(step)) {
      throw recovery.stoppedAt(step, ", since no more checkpoints can be taken: " + cause);
    }
    observer.warning("no checkpoint at step " + step + ", because " + cause);
  }

  private void resumeProgram(Request request) {
    if (scheduled) {
      recovery.restartInterval(clock.wallNanos());
    }
    program.thaw();
    request.done().complete(true);
  }
}
