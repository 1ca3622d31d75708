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
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.network.ClusterNetwork;
import dev.chareot.runtime.internal.network.ClusterNetworks;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.storage.RecoveryState;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.observation.ClusterLayout;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Serves a leader, one attempt after another, until it is dismissed. */
public final class Follower implements ClusterNetwork.Listener {
  private final RunConfiguration own;
  private final AkkaHost local;
  private final Function<String, Program<?>> programs;
  private final ShardStore store;
  private final FrameCodec frames = new FrameCodec();
  private final FrameDispatcher dispatcher =
      new FrameDispatcher(frames, new LeaderFrames(), () -> this.engine);

  /** The tasks for the serving thread. Each returns whether to go on serving. */
  private final BlockingQueue<Predicate<ClusterNetwork>> tasks = new LinkedBlockingQueue<>();

  private final CompletableFuture<ClusterNetwork> joined = new CompletableFuture<>();
  private final LinkProbe probe = new LinkProbe(joined, frames);
  private volatile @Nullable FollowingEngine engine;
  private volatile @Nullable OutOfMemoryError outOfMemory;
  private volatile int endedEpoch;

  /** The class of the program that the leader offered last. Only the serving thread uses it. */
  private String offeredProgram = "";

  /**
   * Creates a follower.
   *
   * @param programs makes a program from the name of its class
   */
  public Follower(RunConfiguration own, AkkaHost local, Function<String, Program<?>> programs) {
    this.own = own;
    this.local = local;
    this.programs = programs;
    this.store = new ShardStore(own.checkpoints().folder());
    OutOfMemoryErrors.load();
  }

  /**
   * Joins, and serves on this thread.
   *
   * @param leaving completes when this JVM is to ask the leader to let it go
   */
  public void serve(InetSocketAddress leader, CompletableFuture<?> leaving) {
    DeploymentSettings deployment = own.deployment();
    try (store;
        ClusterNetwork network =
            ClusterNetworks.join(leader, deployment.listen(), deployment.credentials(), this)) {
      joined.complete(network);
      network.send(
          network.leader(),
          FrameCodec.ofText(
              FrameCodec.GREETING, deployment.workers(), CodeDigest.of(Leader.class)));
      CompletableFuture<Void> unused =
          leaving.thenRun(() -> tell(network, new ControlMessage.LeaveRequest()));
      runTasks(network);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("the run was interrupted", null);
    }
  }

  private void runTasks(ClusterNetwork network) throws InterruptedException {
    try {
      while (tasks.take().test(network)) {
        // The task did the work.
      }
    } catch (RuntimeException | Error thrown) {
      // The leader drops a JVM that has run out of memory, and that is not the cause to report.
      OutOfMemoryError error = outOfMemory != null ? outOfMemory : OutOfMemoryErrors.behind(thrown);
      if (error == null) {
        throw thrown;
      }
      network.announceOutOfMemory();
      throw new RunFailedException("this JVM ran out of memory", error);
    }
  }

  private boolean leave(ControlMessage.Dismissed dismissed) {
    if (dismissed.failure() != null) {
      own.observer()
          .runFailed(
              new RunFailedException("the leader's run failed: " + dismissed.failure(), null));
    }
    return false;
  }

  @Override
  public void ranOutOfMemory(OutOfMemoryError error) {
    outOfMemory = error;
    ClusterNetwork network = joined.getNow(null);
    if (network != null) {
      network.announceOutOfMemory();
    }
    quit(new RunFailedException("this JVM ran out of memory", error));
  }

  /** Makes {@link #serve} fail, from another thread. */
  public void abandon() {
    quit(new RunFailedException("the runtime was closed", null));
  }

  @Override
  public void received(Peer from, byte[] frame) {
    dispatcher.dispatch(from, frame);
  }

  /** Handles the leader's instructions to this JVM. */
  private final class LeaderFrames implements FrameDispatcher.Handler {
    @Override
    public boolean onText(Peer from, byte kind, int number, String text) {
      if (kind == FrameCodec.REFUSAL) {
        String message = "the leader refused this JVM: " + text;
        quit(
            number == FrameCodec.BAD_CLAIM
                ? new BadInputException(message)
                : new RunFailedException(message, null));
      }
      return kind == FrameCodec.REFUSAL;
    }

    @Override
    public boolean onControl(Peer from, int epoch, ControlMessage message) {
      if (message instanceof ControlMessage.ProgramOffer offer) {
        tasks.add(network -> answerOffer(network, offer));
      } else if (message instanceof ControlMessage.BeginAttempt begin) {
        tasks.add(network -> follow(network, epoch, begin));
      } else if (message instanceof ControlMessage.Postponed postponed) {
        own.observer().warning(postponed.notice());
      } else if (message instanceof ControlMessage.EndAttempt) {
        endThrough(epoch);
      } else if (message instanceof ControlMessage.Dismissed dismissed) {
        tasks.add(network -> leave(dismissed));
        endThrough(Integer.MAX_VALUE);
      } else if (message instanceof ControlMessage.MeasureLink request) {
        // The serving thread may be in an attempt.
        local.newThread("probe", () -> probe.serve(from, request)).start();
      } else if (message instanceof ControlMessage.StoreCall call) {
        tasks.add(
            network -> {
              tell(
                  network,
                  new ControlMessage.StoreAnswer(call.id(), call.request().answerAt(store)));
              return true;
            });
      } else {
        return probe.receive(from, message);
      }
      return true;
    }

    @Override
    public void onGarbled(Peer from, String what) {
      quit(new RunFailedException(from + " sent " + what, null));
    }
  }

  /**
   * Ends this JVM's part if the leader is lost. The leader deals with the loss of another follower.
   */
  @Override
  public void lost(Peer peer, String reason) {
    CompletableFuture<Void> unused =
        joined.thenAccept(
            network -> {
              if (peer.equals(network.leader())) {
                quit(new RunFailedException("lost the leader (" + peer + "): " + reason, null));
              }
            });
  }

  private void quit(RuntimeException why) {
    tasks.add(
        network -> {
          throw why;
        });
    endThrough(Integer.MAX_VALUE);
  }

  private synchronized void endThrough(int epoch) {
    endedEpoch = Math.max(endedEpoch, epoch);
    FollowingEngine current = engine;
    if (current != null && current.channel.epoch() <= endedEpoch) {
      current.end();
    }
  }

  private boolean answerOffer(ClusterNetwork network, ControlMessage.ProgramOffer offer) {
    offeredProgram = offer.program();
    ControlMessage answer;
    try {
      answer =
          CodeDigest.of(programs.apply(offer.program()).getClass()).equals(offer.digest())
              ? new ControlMessage.ProgramAccepted(
                  offer.program(),
                  own.deployment().nodes().stream().toArray(),
                  offer.wantsHostNames()
                      ? HostNames.of(network.self(), own.deployment().listen())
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
    tell(network, answer);
    return true;
  }

  private boolean follow(ClusterNetwork network, int epoch, ControlMessage.BeginAttempt begin) {
    RunAttempt attempt = begin.attempt();
    ControlMessage.WorkerSettings workerSettings = begin.workerSettings();

    FollowingEngine made =
        new FollowingEngine(
            local.newEngine(store),
            new AttemptChannel(network, frames, epoch),
            begin.jvms(),
            workerSettings.detail(),
            workerSettings.timelines());
    Program<?> program = programs.apply(offeredProgram);
    ProgramRunner runner =
        new ProgramRunner(
            settingsFor(begin, made.observer()),
            attempt,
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
    store.abandon();
    return true;
  }

  /**
   * Returns a follower's settings for an attempt. Only the leader models the machine, so a follower
   * needs just its number of processors.
   */
  private RunConfiguration settingsFor(ControlMessage.BeginAttempt begin, RunObserver observer) {
    ControlMessage.WorkerSettings workerSettings = begin.workerSettings();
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

  private void tell(ClusterNetwork network, ControlMessage control) {
    network.send(network.leader(), frames.of(0, control));
  }
}
