package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.host.AkkaHost;
import dev.chareot.runtime.internal.model.DeploymentSettings;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.network.ClusterNetwork;
import dev.chareot.runtime.internal.network.ClusterNetworks;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.storage.ShardStore;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Serves a cluster's leader, and each standby that succeeds it, until it is dismissed or takes over
 * itself. It then passes the network's calls on to the {@link Leader} that it has become.
 */
public final class Follower implements ClusterNetwork.Listener {
  private final LeaderSession.Member member;
  private final CompletableFuture<?> leaving;
  private final FrameCodec frames = new FrameCodec();
  private final CompletableFuture<ClusterNetwork> joined = new CompletableFuture<>();
  private volatile @Nullable LeaderSession session;
  private volatile @Nullable Succession succession;
  private volatile @Nullable OutOfMemoryError outOfMemory;

  /** Whether the service has ended in a takeover. Only the serving thread uses it. */
  private boolean leads;

  /**
   * Creates a follower.
   *
   * @param programs makes a program from the name of its class
   * @param duty null unless this JVM is a standby
   * @param leaving completes when this JVM is to ask the leader to let it go
   */
  public Follower(
      RunConfiguration own,
      AkkaHost local,
      Function<String, Program<?>> programs,
      @Nullable StandbyDuty duty,
      CompletableFuture<?> leaving) {
    ShardStore store = new ShardStore(own.checkpoints().folder());
    this.member = new LeaderSession.Member(own, local, programs, store, duty, new ServingThread());
    this.leaving = leaving;
    OutOfMemoryErrors.load();
  }

  /** Joins, and serves on this thread. The answer is empty unless this JVM has taken over. */
  public Optional<Succession> serve(InetSocketAddress leader) {
    DeploymentSettings deployment = member.own().deployment();
    ClusterNetwork network =
        ClusterNetworks.join(
            leader, deployment.listen(), deployment.credentials(), member.duty() != null, this);
    try {
      LeaderSession first = follow(network, network.leader());
      CompletableFuture<Void> unused = leaving.thenRun(first::askToLeave);
      joined.complete(network);
      runTasks(network);
      return leads ? Optional.ofNullable(succession) : Optional.empty();
    } finally {
      if (!leads) {
        network.close();
        member.store().close();
      }
    }
  }

  private LeaderSession follow(ClusterNetwork network, Peer leader) {
    LeaderSession next = new LeaderSession(member, network, leader, frames);
    session = next;
    next.greet();
    return next;
  }

  private void runTasks(ClusterNetwork network) {
    try {
      member.thread().run();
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

  @Override
  public void received(Peer from, byte[] frame) {
    Succession won = succession;
    LeaderSession current = session;
    if (won != null) {
      won.leader().received(from, frame);
    } else if (current != null) {
      current.dispatcher.dispatch(from, frame);
    }
  }

  /**
   * Ends this JVM's part if the leader is lost. The leader deals with the loss of another follower.
   */
  @Override
  public void lost(Peer peer, String reason) {
    Succession won = succession;
    if (won != null) {
      won.leader().lost(peer, reason);
      return;
    }
    whenJoined(
        network -> {
          if (peer.equals(network.leader())) {
            quit(new RunFailedException(lossOf(peer, reason), null));
          }
        });
  }

  private static String lossOf(Peer leader, String reason) {
    return "lost the leader (" + leader + "): " + reason;
  }

  @Override
  public void leaderChanged(Peer newLeader, String reason) {
    whenJoined(
        network -> {
          LeaderSession former = requireNonNull(session);
          if (former.leader().equals(newLeader)) {
            return;
          }
          String cause = lossOf(former.leader(), reason);
          former.end();
          if (newLeader.equals(network.self())) {
            takeOver(network, cause);
          } else {
            member.own().observer().warning(cause + "; " + newLeader + " has taken over");
            LeaderSession next = follow(network, newLeader);
            // A JVM that left before the run is back would take its shards along.
            CompletableFuture<Void> unused = leaving.runAfterBoth(next.inAttempt, next::askToLeave);
          }
        });
  }

  private void takeOver(ClusterNetwork network, String cause) {
    Leader leader =
        Leader.succeed(
            network, member.local(), member.store(), member.own().observer(), leaving::isDone);
    succession = requireNonNull(member.duty()).handTo(leader, cause);
    member.thread().endWith(() -> leads = true);
  }

  @Override
  public void deposed(String reason) {
    Optional.ofNullable(succession).ifPresent(won -> won.leader().deposed(reason));
  }

  private void whenJoined(Consumer<ClusterNetwork> action) {
    CompletableFuture<Void> unused = joined.thenAccept(action);
  }

  @Override
  public void ranOutOfMemory(OutOfMemoryError error) {
    outOfMemory = error;
    Succession won = succession;
    ClusterNetwork network = joined.getNow(null);
    if (won != null) {
      won.leader().ranOutOfMemory(error);
    } else if (network != null) {
      network.announceOutOfMemory();
    }
    quit(new RunFailedException("this JVM ran out of memory", error));
  }

  /** Makes {@link #serve} fail, from another thread. */
  public void abandon() {
    quit(new RunFailedException("the runtime was closed", null));
  }

  private void quit(RuntimeException why) {
    member.thread().fail(why);
    LeaderSession current = session;
    if (current != null) {
      current.end();
    }
  }
}
