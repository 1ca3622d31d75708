package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.coordination.BarrierAgenda;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.coordination.DrainDeadline;
import dev.chareot.runtime.internal.coordination.RunState;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.storage.RunCheckpoints;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.internal.transport.Tree;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes a checkpoint at a barrier. If the run is to stop there, it leaves the workers paused and
 * the program frozen, so that nothing happens which the checkpoint does not hold.
 */
public final class CheckpointParticipant implements BarrierParticipant {

  /**
   * This many skipped checkpoints in a row end the run, because their cause is then unlikely to
   * pass.
   */
  private static final int MAX_SKIPS = 3;

  private final Tree tree;
  private final Roster roster;
  private final RunPlan plan;
  private final Clock clock;
  private final RunCheckpoints checkpoints;
  private final ProgramSnapshots program;
  private final DrainDeadline drainDeadline;
  private final ShardStore store;
  private final RunConfiguration settings;
  private final RunObserver observer;
  private final Set<String> warned = new HashSet<>();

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
      RunCheckpoints checkpoints,
      ShardStore store,
      ProgramSnapshots program,
      DrainDeadline drainDeadline,
      RunConfiguration settings) {
    this.tree = tree;
    this.roster = roster;
    this.plan = plan;
    this.clock = clock;
    this.checkpoints = checkpoints;
    this.program = program;
    this.drainDeadline = drainDeadline;
    this.store = store;
    this.settings = settings;
    this.observer = settings.observer();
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
    return checkpoints.isOverdue(clock.wallNanos());
  }

  @Override
  public void plan(BarrierAgenda agenda) {
    if (plan.barriers().checkpointsAt(agenda.step())
        || checkpoints.isOverdue(clock.wallNanos())
        || agenda.stops()
        || (agenda.leavingJvms().length > 0 && checkpoints.needsCheckpointBeforeLeaving())) {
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
    if (request != null && drainDeadline.hasPassed(request.beganWallNanos())) {
      draining = null;
      program.freezeWhenDrained(null);
      giveUp(request, DrainDeadline.NOT_DRAINED);
    }
  }

  private void save(Request request) {
    draining = null;
    Optional<String> obstacle = program.obstacle();
    if (program.cancelled()) {
      // The run is about to end, and a restart would set the halted chares going again.
      request.agenda().stop(false);
      resumeProgram(request);
    } else if (obstacle.isPresent()) {
      giveUp(request, obstacle.get());
    } else {
      writeShards(request);
    }
  }

  private void writeShards(Request request) {
    BarrierAgenda agenda = request.agenda();
    ShardStore.Ticket ticket;
    try {
      ticket = checkpoints.begin(store, agenda.step(), roster.processors());
    } catch (IOException failed) {
      store.abandon();
      giveUp(request, CheckpointWriter.unwritable(failed.getMessage()));
      return;
    }
    new CheckpointWriter(
            tree,
            roster,
            checkpoints,
            ticket,
            program.summarize(agenda.step()),
            new Progress(request))
        .start(agenda.leavingJvms(), this::hostOf);
  }

  private String hostOf(int jvm) {
    return roster.jvms() == 1 ? "" : settings.cluster().jvms().get(jvm).host();
  }

  private final class Progress implements CheckpointWriter.Listener {
    private final Request request;

    Progress(Request request) {
      this.request = request;
    }

    @Override
    public void cannotStore(int jvm, String cause) {
      String text =
          "JVM %d on %s sends its shards to the others, since it cannot keep them: %s"
              .formatted(jvm, hostOf(jvm), cause);
      // The cause may name each checkpoint's own folder.
      if (warned.add(hostOf(jvm))) {
        observer.warning(text);
      }
    }

    @Override
    public void written(long bytes) {
      skips = 0;
      observer.checkpointed(
          request.agenda().step(), bytes, (clock.nanoTime() - request.beganNanos()) / 1e6);
      finish(request, Optional.empty(), CheckpointParticipant.this::resumeWorkers);
    }

    @Override
    public void failed(String cause) {
      finish(request, Optional.of(cause), CheckpointParticipant.this::resumeWorkers);
    }
  }

  /** Ends a checkpoint that has failed before any worker was paused for it. */
  private void giveUp(Request request, String cause) {
    finish(request, Optional.of(cause), Runnable::run);
  }

  /**
   * Ends a checkpoint, taken or failed. The run goes on unless it stops at this barrier.
   *
   * @param resume sets going any workers that were paused, and then runs its argument
   */
  private void finish(Request request, Optional<String> failure, Consumer<Runnable> resume) {
    BarrierAgenda agenda = request.agenda();
    failure.ifPresent(agenda::checkpointFailed);
    if (agenda.stops()) {
      request.done().complete(true);
      return;
    }
    resume.accept(
        () -> {
          failure.ifPresent(cause -> skip(agenda.step(), cause));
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
      throw checkpoints.stoppedAt(step, ", since no more checkpoints can be taken: " + cause);
    }
    observer.warning("no checkpoint at step " + step + ", because " + cause);
  }

  private void resumeProgram(Request request) {
    checkpoints.restartInterval(clock.wallNanos());
    program.thaw();
    request.done().complete(true);
  }
}
