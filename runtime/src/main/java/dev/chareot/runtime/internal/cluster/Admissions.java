package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.model.DeploymentSettings;
import dev.chareot.runtime.internal.network.ClusterNetwork;
import dev.chareot.runtime.internal.network.Peer;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets JVMs into the leader's cluster and out of it: checks their code and claims, offers them the
 * program, and refuses or dismisses them. Any thread may use it.
 */
final class Admissions implements StandbyRegistry.Door {
  final MemberRegistry members = new MemberRegistry();
  final StandbyRegistry standbys;

  private final CompletableFuture<ClusterNetwork> network;
  private final FrameCodec frames;
  private final Consumer<String> warnings;
  private final BiConsumer<Peer, String> losses;

  /** The JVMs that may have chares or shards of a run. */
  private final Set<Peer> involved = ConcurrentHashMap.newKeySet();

  private volatile @Nullable Invitation invitation;
  private volatile @Nullable String lastFailure;

  /** The current run's offer to other JVMs, and what their claims are checked against. */
  private record Invitation(
      ControlMessage.ProgramOffer offer, NodeClaims claims, JvmOffer leader) {}

  /**
   * Creates the admissions of a leader.
   *
   * @param losses is told of each JVM that is no longer a member, and why
   */
  Admissions(
      CompletableFuture<ClusterNetwork> network,
      FrameCodec frames,
      ThreadFactory threads,
      Consumer<String> warnings,
      BiConsumer<Peer, String> losses) {
    this.network = network;
    this.frames = frames;
    this.warnings = warnings;
    this.losses = losses;
    this.standbys = new StandbyRegistry(network, this, threads);
  }

  /** Notes the JVMs that have followed a standby in its takeover. */
  void inherit(List<Peer> followers) {
    involved.addAll(followers);
    members.expect(followers);
  }

  /** Offers the program to the members, unless this JVM's own claim is refused. */
  void invite(Class<?> program, DeploymentSettings deployment, NodeClaims claims) {
    Peer self = network.join().self();
    boolean named = claims.needsHostNames();
    List<String> names = named ? HostNames.of(self, deployment.listen()) : List.of();
    Invitation made =
        new Invitation(
            new ControlMessage.ProgramOffer(program.getName(), CodeDigest.of(program), named),
            claims,
            HostNames.offerOf(self, names, deployment.workers(), deployment.nodes()));
    checkClaims(made, List.of());
    invitation = made;
    members.all().forEach(this::approach);
  }

  /** What this JVM brings to the run that it has last invited others to. */
  JvmOffer ownOffer() {
    return requireNonNull(invitation).leader();
  }

  void greet(Peer from, int workers, String runtime) {
    if (!runtime.equals(CodeDigest.of(Leader.class)) || workers < 1) {
      expel(from, "it runs another version of Chareot");
      return;
    }
    members.add(from, workers);
    if (invitation != null) {
      approach(from);
    }
  }

  private void approach(Peer jvm) {
    if (network.join().isStandby(jvm)) {
      standbys.brief(jvm);
    } else {
      offerProgram(jvm);
    }
  }

  @Override
  public void offerProgram(Peer jvm) {
    involved.add(jvm);
    tell(jvm, requireNonNull(invitation).offer());
  }

  /** Checks the claim of the last follower, or the leader's if there is none. */
  private void checkClaims(Invitation current, List<JvmOffer> followers) {
    List<JvmOffer> all = Stream.concat(Stream.of(current.leader()), followers.stream()).toList();
    current.claims().resolve(all);
    current.claims().misgiving(current.leader(), all.get(all.size() - 1)).ifPresent(warnings);
  }

  /** Takes a JVM's answer to the offer, and returns whether it may now take part. */
  boolean accept(Peer from, ControlMessage.ProgramAccepted accepted) {
    try {
      members.accept(
          from, accepted, followers -> checkClaims(requireNonNull(invitation), followers));
    } catch (BadInputException refused) {
      refuse(from, FrameCodec.BAD_INPUT, String.valueOf(refused.getMessage()));
    }
    return members.offers().containsKey(from);
  }

  @Override
  public boolean turnAway(Peer jvm, String reason) {
    if (involved.contains(jvm)) {
      warnings.accept("the JVM at " + jvm + " no longer stands by, since " + reason);
      tell(jvm, new ControlMessage.Notice("this JVM no longer stands by, since " + reason));
      return false;
    }
    refuse(jvm, FrameCodec.BAD_INPUT, reason);
    return true;
  }

  void markLeaving(Peer jvm) {
    standbys.remove(jvm);
    members.markLeaving(jvm);
  }

  /** Tells each JVM that waits to join or leave why it must, once. */
  void postpone(String cause) {
    members
        .postpone()
        .forEach(
            (peer, leaving) -> {
              String notice = " cannot %s yet: %s".formatted(leaving ? "leave" : "join", cause);
              tell(peer, new ControlMessage.Notice("this JVM" + notice));
              warnings.accept("the JVM at " + peer + notice);
            });
  }

  void expel(Peer jvm, String reason) {
    refuse(jvm, 0, reason);
  }

  private void refuse(Peer jvm, int kind, String reason) {
    if (members.removalReason(jvm).isEmpty()) {
      network.join().send(jvm, FrameCodec.ofText(FrameCodec.REFUSAL, kind, reason));
      warnings.accept("refused the JVM at " + jvm + ": " + reason);
      remove(jvm, "it was refused");
    }
  }

  /** Sets what the JVMs that are dismissed are told: how the last run failed, if it did. */
  void setLastFailure(@Nullable String failure) {
    lastFailure = failure;
  }

  void dismiss(Peer jvm) {
    tell(jvm, new ControlMessage.Dismissed(lastFailure));
    remove(jvm, "it left");
  }

  /** The standbys go first, so that none would take over a cluster that is half gone. */
  void dismissAll() {
    members.all().stream()
        .sorted(Comparator.comparing(jvm -> !network.join().isStandby(jvm)))
        .forEach(this::dismiss);
  }

  void remove(Peer jvm, String reason) {
    members.remove(jvm, reason);
    standbys.remove(jvm);
    involved.remove(jvm);
    losses.accept(jvm, reason);
  }

  @Override
  public void tell(Peer jvm, ControlMessage message) {
    network.join().send(jvm, frames.of(0, message));
  }
}
