package dev.chareot.runtime.internal.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/**
 * Real supervisors on simulated hosts, with a stand-in for the runtime above each. Partitions part
 * hosts. It notes each breach of safety as it happens.
 */
final class SimulatedSupervisors {
  final Random random;
  final List<Jvm> jvms = new ArrayList<>();

  /** The JVMs that have led, in order. */
  final List<Jvm> leaders = new ArrayList<>();

  final List<String> violations = new ArrayList<>();

  /** Whether packets from one host to another are lost. */
  BiPredicate<Integer, Integer> cut = (from, to) -> false;

  /** Whether a cut answers with a refusal, as a firewall's REJECT does. */
  boolean rejecting;

  /** The share of the frames between hosts that a broken connection loses. */
  double loss;

  long ticks;
  private final List<Gossip> gossip = new ArrayList<>();

  private record Gossip(Jvm from, Jvm to, Runnable news) {}

  SimulatedSupervisors(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    Jvm founder = new Jvm(0, true, false);
    leaders.add(founder);
    founder.supervisor.memberAdded(founder.peer, false);
  }

  Jvm leader() {
    return leaders.get(leaders.size() - 1);
  }

  List<Jvm> living() {
    return jvms.stream().filter(jvm -> !jvm.dead).toList();
  }

  Jvm join(Jvm at, int host, boolean standby) {
    Jvm joiner = new Jvm(host, false, standby);
    for (Jvm other : jvms) {
      gossip.add(new Gossip(at, other, () -> other.supervisor.memberAdded(joiner.peer, standby)));
    }
    return joiner;
  }

  void pass(Duration time) {
    for (long left = time.dividedBy(LinkSupervisor.TICK); left > 0; left--) {
      tick();
      deliver(Integer.MAX_VALUE);
    }
  }

  void tick() {
    ticks++;
    gossip.removeIf(
        each -> {
          boolean arrives =
              each.from.isRunning() && connected(each.from, each.to) && random.nextInt(3) == 0;
          if (arrives) {
            each.to.inbox.add(each.news);
          }
          return arrives || each.from.dead || each.to.dead;
        });
    for (Jvm jvm : jvms) {
      if (jvm.isRunning()) {
        jvm.tick();
      }
    }
  }

  /** Handles at most so many events, so that a fault can strike in the middle of an exchange. */
  void deliver(int events) {
    int next = random.nextInt(jvms.size());
    for (int left = events, idle = 0; left > 0 && idle < jvms.size(); next++) {
      Jvm jvm = jvms.get(next % jvms.size());
      if (jvm.isRunning() && !jvm.inbox.isEmpty()) {
        jvm.inbox.remove().run();
        left--;
        idle = 0;
      } else {
        idle++;
      }
    }
  }

  private boolean reaches(Jvm from, Jvm to) {
    return from.host == to.host || !cut.test(from.host, to.host);
  }

  private boolean connected(Jvm one, Jvm other) {
    return reaches(one, other) && reaches(other, one);
  }

  private Jvm jvmOf(Peer peer) {
    return jvms.get((int) peer.uid());
  }

  final class Jvm implements LinkSupervisor.Environment, ClusterNetwork.Listener {
    final int host;
    final boolean standby;
    final Peer peer;
    final LinkSupervisor supervisor;
    final List<Peer> lost = new ArrayList<>();
    final List<Peer> toldLeaders = new ArrayList<>();
    List<Peer> cameAlong = List.of();
    boolean dead;
    boolean crashed;
    boolean deposed;
    boolean cleared;
    private final Deque<Runnable> inbox = new ArrayDeque<>();
    private final Set<Peer> noticed = new HashSet<>();

    /** Whether the connections to this JVM are full, so that frames wait in their senders. */
    private boolean backedUp;

    private boolean saidGoodbye;
    private int ticksClosing;
    private long stoppedUntil;
    private long closingAt = Long.MAX_VALUE;

    private Jvm(int host, boolean founder, boolean standby) {
      this.host = host;
      this.standby = standby;
      peer = new Peer("10.0.0." + host, 7000 + jvms.size(), jvms.size());
      supervisor = new LinkSupervisor(peer, founder, this, this);
      jvms.add(this);
      CompletableFuture<?> unused =
          supervisor.status.admission.exceptionally(
              refused -> {
                close(0);
                return null;
              });
    }

    boolean isRunning() {
      return !dead && ticks >= stoppedUntil;
    }

    boolean isAdmitted() {
      return supervisor.status.admission.isDone()
          && !supervisor.status.admission.isCompletedExceptionally();
    }

    boolean leads() {
      return !dead && !deposed && leaders.contains(this);
    }

    void kill() {
      crashed |= !dead;
      dead = true;
    }

    void stop(Duration time) {
      stoppedUntil = Math.max(stoppedUntil, ticks + time.dividedBy(LinkSupervisor.TICK));
    }

    /** As {@link #stop}, while others send so much that nothing more reaches the socket. */
    void stopUnderLoad(Duration time) {
      stop(time);
      backedUp = true;
    }

    /** The notice overtakes all that is under way. */
    void runOutOfMemory() {
      long stamp = supervisor.status.halt();
      MessageFragment notice =
          MessageFragment.whole(MessageFragment.Kind.FAILURE, "full".getBytes(UTF_8));
      for (Jvm to : jvms) {
        if (noticed.contains(to.peer) && reaches(this, to)) {
          LinkFrame frame =
              new LinkFrame(peer, to.peer.uid(), stamp, 0, 0, LinkFrame.NO_GAP, List.of(notice));
          to.inbox.addFirst(() -> to.supervisor.receive(frame));
        }
      }
      kill();
    }

    CompletableFuture<Boolean> arm(Jvm other) {
      CompletableFuture<Boolean> armed = new CompletableFuture<>();
      supervisor.arm(other.peer, armed);
      return armed;
    }

    /** Claims the result, and then runs on for so many ticks. */
    void claimResult(int lingering) {
      CompletableFuture<Boolean> granted = new CompletableFuture<>();
      supervisor.claimResult(granted);
      CompletableFuture<Void> unused = granted.thenRun(() -> giveResult(lingering));
    }

    private void giveResult(int lingering) {
      if (!equals(leader())) {
        violations.add(peer + " gave a result after " + leader().peer + " took over");
      }
      cleared = true;
      close(lingering);
    }

    void close(int afterTicks) {
      closingAt = Math.min(closingAt, ticks + 1 + afterTicks);
    }

    private void tick() {
      backedUp = false;
      supervisor.tick();
      if (ticks >= closingAt && !saidGoodbye) {
        saidGoodbye = true;
        supervisor.sayGoodbye();
      }
      if (saidGoodbye) {
        long allowed = supervisor.status.goodbyeTimeout.dividedBy(LinkSupervisor.TICK);
        dead = supervisor.goodbyeAcknowledged.isDone() || ++ticksClosing > allowed;
      }
    }

    @Override
    public Consumer<LinkFrame> wireTo(Peer other) {
      Jvm to = jvmOf(other);
      return frame -> {
        boolean broken = host != to.host && loss > 0 && random.nextDouble() < loss;
        if (!to.dead && !broken && !to.backedUp && reaches(this, to)) {
          to.inbox.add(
              () -> {
                if (reaches(this, to)) {
                  to.supervisor.receive(frame);
                }
              });
        }
      };
    }

    @Override
    public void hangUp(Peer gone) {
      noticed.remove(gone);
    }

    @Override
    public void probe(Peer late) {
      Jvm other = jvmOf(late);
      if (connected(this, other) ? other.dead : rejecting) {
        inbox.add(() -> supervisor.refused(late));
      }
    }

    @Override
    public void down(Peer member) {
      for (Jvm other : jvms) {
        gossip.add(new Gossip(this, other, () -> other.supervisor.memberGone(member)));
      }
    }

    @Override
    public void prepareNotice(Peer to) {
      noticed.add(to);
    }

    @Override
    public long nanoTime() {
      return ticks * LinkSupervisor.TICK.toNanos();
    }

    @Override
    public void received(Peer from, byte[] message) {}

    @Override
    public void lost(Peer other, String reason) {
      lost.add(other);
      if (!leaders.contains(this)) {
        close(0);
      }
    }

    @Override
    public void leaderChanged(Peer newLeader, String reason) {
      toldLeaders.add(newLeader);
      if (newLeader.equals(peer)) {
        cameAlong = supervisor.status.followers;
        for (Jvm former : leaders) {
          if (former.cleared && !former.crashed) {
            violations.add(peer + " took over after the result of " + former.peer);
          }
        }
        leaders.add(this);
      } else if (!leaders.contains(jvmOf(newLeader))) {
        violations.add(peer + " was told of " + newLeader + " before that JVM was");
      }
    }

    @Override
    public void deposed(String reason) {
      deposed = true;
      close(0);
    }

    @Override
    public void ranOutOfMemory(OutOfMemoryError error) {
      throw error;
    }

    @Override
    public String toString() {
      return peer.toString();
    }
  }
}
