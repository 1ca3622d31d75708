package dev.chareot.runtime.internal.cluster;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.checkpoint.CheckpointPolicy;
import dev.chareot.runtime.internal.checkpoint.Keeper;
import dev.chareot.runtime.internal.host.AkkaHost;
import dev.chareot.runtime.internal.network.Network;
import dev.chareot.runtime.internal.network.Networks;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.run.Attempt;
import dev.chareot.runtime.internal.run.Configuration;
import dev.chareot.runtime.internal.run.Deployment;
import dev.chareot.runtime.internal.run.ProgramRunner;
import dev.chareot.runtime.internal.serialization.graph.Unreadable;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Serves a leader, one attempt after another, until it is dismissed. */
public final class Follower implements Network.Listener {
  private final Configuration own;
  private final AkkaHost local;
  private final Function<String, Program<?>> programs;
  private final Frames frames = new Frames();

  /** What the serving thread has yet to do. Each says whether to go on serving. */
  private final BlockingQueue<Predicate<Network>> chores = new LinkedBlockingQueue<>();

  private final CompletableFuture<Network> joined = new CompletableFuture<>();
  private volatile @Nullable FollowingEngine engine;
  private volatile @Nullable OutOfMemoryError outOfMemory;
  private volatile int endedEpoch;

  /** The class of the program that the leader offered last. Only the serving thread uses it. */
  private String offeredProgram = "";

  /** The function makes a program from the name of its class. */
  public Follower(Configuration own, AkkaHost local, Function<String, Program<?>> programs) {
    this.own = own;
    this.local = local;
    this.programs = programs;
    OutOfMemory.load();
  }

  /**
   * Joins, and serves on this thread.
   *
   * @param leaving completes when this JVM is to ask the leader to let it go
   */
  public void serve(InetSocketAddress leader, CompletableFuture<?> leaving) {
    Deployment deployment = own.deployment();
    try (Network network =
        Networks.join(leader, deployment.listen(), deployment.credentials(), this)) {
      joined.complete(network);
      network.send(
          network.leader(),
          Frames.ofText(Frames.GREETING, deployment.workers(), CodeDigest.of(Leader.class)));
      CompletableFuture<Void> unused = leaving.thenRun(() -> tell(network, new Control.Leaving()));
      doChores(network);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("the run was interrupted", null);
    }
  }

  private void doChores(Network network) throws InterruptedException {
    try {
      while (chores.take().test(network)) {
        // The chore did the work.
      }
    } catch (RuntimeException | Error thrown) {
      // The leader drops a JVM that has run out of memory, and that is not the cause to report.
      OutOfMemoryError error = outOfMemory != null ? outOfMemory : OutOfMemory.behind(thrown);
      if (error == null) {
        throw thrown;
      }
      network.announceOutOfMemory();
      throw new RunFailedException("this JVM ran out of memory", error);
    }
  }

  private boolean leave(Control.Dismissed dismissed) {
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
    Network network = joined.getNow(null);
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
    try {
      switch (Frames.kindOf(frame)) {
        case Frames.REFUSAL ->
            quit(
                new RunFailedException(
                    "the leader refused this JVM: " + Frames.textOf(frame), null));
        case Frames.CONTROL -> hear(from, frame, frames.controlOf(frame));
        case Frames.PARCEL -> forward(from, frame, null);
        default -> quit(new RunFailedException(from + " sent a frame of an unknown kind", null));
      }
    } catch (Unreadable garbled) {
      quit(
          new RunFailedException(
              from + " sent a message that cannot be read: " + garbled.getMessage(), null));
    }
  }

  private void hear(Peer from, byte[] frame, Control control) {
    if (control instanceof Control.Offer offer) {
      chores.add(network -> consider(network, offer));
    } else if (control instanceof Control.Begin begin) {
      chores.add(network -> follow(network, Frames.epochOf(frame), begin));
    } else if (control instanceof Control.Postponed postponed) {
      own.observer().warning(postponed.notice());
    } else if (control instanceof Control.End) {
      endThrough(Frames.epochOf(frame));
    } else if (control instanceof Control.Dismissed dismissed) {
      chores.add(network -> leave(dismissed));
      endThrough(Integer.MAX_VALUE);
    } else {
      forward(from, frame, control);
    }
  }

  private void forward(Peer from, byte[] frame, @Nullable Control control) {
    FollowingEngine current = engine;
    if (current != null) {
      current.receive(from, frame, control);
    }
  }

  /** The loss of another follower is the leader's affair. */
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
    chores.add(
        network -> {
          throw why;
        });
    endThrough(Integer.MAX_VALUE);
  }

  private synchronized void endThrough(int epoch) {
    endedEpoch = Math.max(endedEpoch, epoch);
    FollowingEngine current = engine;
    if (current != null && current.links.epoch() <= endedEpoch) {
      current.end();
    }
  }

  private boolean consider(Network network, Control.Offer offer) {
    offeredProgram = offer.program();
    Control answer;
    try {
      answer =
          CodeDigest.of(programs.apply(offer.program()).getClass()).equals(offer.digest())
              ? new Control.Willing(offer.program())
              : new Control.Unwilling("it has another version of the program " + offer.program());
    } catch (RuntimeException missing) {
      if (OutOfMemory.behind(missing) != null) {
        throw missing;
      }
      answer = new Control.Unwilling("it cannot make the program: " + missing.getMessage());
    }
    tell(network, answer);
    return true;
  }

  private boolean follow(Network network, int epoch, Control.Begin begin) {
    Attempt attempt = begin.attempt();
    Control.Terms terms = begin.terms();
    Links links = new Links(network, frames, epoch, begin.jvms());
    FollowingEngine made =
        new FollowingEngine(
            local.newEngine(attempt.roster()),
            attempt.roster(),
            links,
            terms.detail(),
            terms.timelines());
    Program<?> program = programs.apply(offeredProgram);
    ProgramRunner runner =
        new ProgramRunner(
            settingsFor(begin, made.observer()), attempt, program.getClass(), Keeper.empty(), made);
    engine = made;
    endThrough(0);
    try {
      runner.execute(program);
    } catch (RuntimeException | Error thrown) {
      if (OutOfMemory.behind(thrown) != null) {
        throw thrown;
      }
      made.report(thrown);
    }
    engine = null;
    return true;
  }

  /** Only the leader models the machine, so here it is just so many processors. */
  private Configuration settingsFor(Control.Begin begin, RunObserver observer) {
    Control.Terms terms = begin.terms();
    return new Configuration(
        Machine.local(begin.attempt().roster().workerOfProcessor().length),
        true,
        own.deployment(),
        terms.steps(),
        terms.placement(),
        own.balancing(),
        CheckpointPolicy.NONE,
        terms.load(),
        OptionalLong.of(terms.seed()),
        OptionalLong.empty(),
        own.maxBacklogBytes(),
        new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8),
        observer);
  }

  private void tell(Network network, Control control) {
    network.send(network.leader(), frames.of(0, control));
  }
}
