package dev.chareot.runtime.internal.cluster;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.host.AkkaHost;
import dev.chareot.runtime.internal.job.ProgramRunner;
import dev.chareot.runtime.internal.membership.Regrouper;
import dev.chareot.runtime.internal.model.CheckpointPolicy;
import dev.chareot.runtime.internal.model.DeploymentSettings;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.network.ClusterNetwork;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.storage.RecoveryState;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.observation.ClusterLayout;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A follower's service of one leader, one attempt after another. A takeover ends it, and the work
 * that it has left on the serving thread is then skipped.
 */
final class LeaderSession implements FrameDispatcher.Handler {
  final FrameDispatcher dispatcher;

  /** Completes when this JVM has been told of an attempt. */
  final CompletableFuture<Boolean> inAttempt = new CompletableFuture<>();

  private final Member member;
  private final ClusterNetwork network;
  private final Peer leader;
  private final FrameCodec frames;
  private final LinkProbe probe;
  private volatile @Nullable FollowingEngine engine;
  private volatile int endedEpoch;

  /** The class of the program that the leader offered last. Only the serving thread uses it. */
  private String offeredProgram = "";

  /** What a follower keeps from one leader to the next. */
  record Member(
      RunConfiguration own,
      AkkaHost local,
      Function<String, Program<?>> programs,
      ShardStore store,
      @Nullable StandbyDuty duty,
      ServingThread thread) {}

  LeaderSession(Member member, ClusterNetwork network, Peer leader, FrameCodec frames) {
    this.member = member;
    this.network = network;
    this.leader = leader;
    this.frames = frames;
    this.probe = new LinkProbe(CompletableFuture.completedFuture(network), frames);
    this.dispatcher = new FrameDispatcher(frames, this, () -> this.engine);
  }

  Peer leader() {
    return leader;
  }

  void greet() {
    int workers = member.own().deployment().workers();
    network.send(
        leader, FrameCodec.ofText(FrameCodec.GREETING, workers, CodeDigest.of(Leader.class)));
  }

  void askToLeave() {
    tell(new ControlMessage.LeaveRequest());
  }

  /** Ends the attempt, and any that is still to begin. */
  void end() {
    endThrough(Integer.MAX_VALUE);
  }

  /** Makes the follower fail. */
  void quit(RuntimeException why) {
    member.thread().fail(why);
    end();
  }

  @Override
  public boolean onText(Peer from, byte kind, int number, String text) {
    if (kind == FrameCodec.REFUSAL) {
      String message = "the leader refused this JVM: " + text;
      quit(
          number == FrameCodec.BAD_INPUT
              ? new BadInputException(message)
              : new RunFailedException(message, null));
    }
    return kind == FrameCodec.REFUSAL;
  }

  @Override
  public boolean onControl(Peer from, int epoch, ControlMessage message) {
    if (message instanceof ControlMessage.ProgramOffer offer) {
      later(() -> answerOffer(offer));
    } else if (message instanceof ControlMessage.BeginAttempt begin) {
      inAttempt.complete(true);
      later(() -> follow(epoch, begin));
    } else if (message instanceof ControlMessage.Notice notice) {
      member.own().observer().warning(notice.text());
    } else if (message instanceof ControlMessage.EndAttempt) {
      endThrough(epoch);
    } else if (message instanceof ControlMessage.Dismissed dismissed) {
      member.thread().endWith(() -> noteFailure(dismissed));
      end();
    } else if (message instanceof ControlMessage.MeasureLink request) {
      // The serving thread may be in an attempt.
      member.local().newThread("probe", () -> probe.serve(from, request)).start();
    } else if (message instanceof ControlMessage.StoreCall call) {
      later(
          () ->
              tell(
                  new ControlMessage.StoreAnswer(
                      call.id(), call.request().answerAt(member.store()))));
    } else {
      StandbyDuty duty = member.duty();
      return probe.receive(from, message)
          || (duty != null && duty.receive(message, network, this::tell));
    }
    return true;
  }

  @Override
  public void onGarbled(Peer from, String what) {
    quit(new RunFailedException(from + " sent " + what, null));
  }

  private void later(Runnable task) {
    member
        .thread()
        .add(
            () -> {
              if (network.leader().equals(leader)) {
                task.run();
              }
            });
  }

  private void noteFailure(ControlMessage.Dismissed dismissed) {
    if (dismissed.failure() != null) {
      member
          .own()
          .observer()
          .runFailed(
              new RunFailedException("the leader's run failed: " + dismissed.failure(), null));
    }
  }

  private synchronized void endThrough(int epoch) {
    endedEpoch = Math.max(endedEpoch, epoch);
    FollowingEngine current = engine;
    if (current != null && current.channel.epoch() <= endedEpoch) {
      current.end();
    }
  }

  private void answerOffer(ControlMessage.ProgramOffer offer) {
    offeredProgram = offer.program();
    DeploymentSettings deployment = member.own().deployment();
    ControlMessage answer;
    try {
      answer =
          CodeDigest.of(member.programs().apply(offer.program()).getClass()).equals(offer.digest())
              ? new ControlMessage.ProgramAccepted(
                  offer.program(),
                  deployment.nodes().stream().toArray(),
                  offer.wantsHostNames()
                      ? HostNames.of(network.self(), deployment.listen())
                      : List.of())
              : new ControlMessage.ProgramRejected(
                  "it has another version of the program " + offer.program());
    } catch (RuntimeException missing) {
      if (OutOfMemoryErrors.behind(missing) != null) {
        throw missing;
      }
      answer =
          new ControlMessage.ProgramRejected("it cannot make the program: " + missing.getMessage());
    }
    tell(answer);
  }

  private void follow(int epoch, ControlMessage.BeginAttempt begin) {
    FollowingEngine made =
        new FollowingEngine(
            member.local().newEngine(member.store()),
            new AttemptChannel(network, frames, epoch),
            begin.jvms(),
            begin.workerSettings().detail(),
            begin.workerSettings().timelines());
    Program<?> program = member.programs().apply(offeredProgram);
    ProgramRunner runner =
        new ProgramRunner(
            settingsFor(begin, made.observer()),
            begin.attempt(),
            program.getClass(),
            RecoveryState.empty(),
            Regrouper.NONE,
            made);
    engine = made;
    endThrough(0);
    try {
      runner.execute(program);
    } catch (RuntimeException | Error thrown) {
      if (OutOfMemoryErrors.behind(thrown) != null) {
        throw thrown;
      }
      made.report(thrown);
    }
    engine = null;
    member.store().abandon();
  }

  /**
   * Returns a follower's settings for an attempt. Only the leader models the machine, so a follower
   * needs just its number of processors.
   */
  private RunConfiguration settingsFor(ControlMessage.BeginAttempt begin, RunObserver observer) {
    ControlMessage.WorkerSettings workerSettings = begin.workerSettings();
    RunConfiguration own = member.own();
    return new RunConfiguration(
        Machine.local(begin.attempt().roster().processors()),
        true,
        ClusterLayout.NONE,
        null,
        own.deployment(),
        workerSettings.steps(),
        workerSettings.placement(),
        own.balancing(),
        CheckpointPolicy.NONE,
        workerSettings.load(),
        OptionalLong.of(workerSettings.seed()),
        OptionalLong.empty(),
        own.maxBacklogBytes(),
        new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8),
        observer);
  }

  private void tell(ControlMessage control) {
    network.send(leader, frames.of(0, control));
  }
}
