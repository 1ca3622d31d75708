package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.host.AkkaHost;
import dev.chareot.runtime.internal.job.RunHost;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.network.ClusterNetwork;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.storage.ShardHolders;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.observation.ClusterLayout;
import java.security.SecureRandom;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a leader's members into the rosters of its runs, and starts each attempt on them. */
final class ClusterHost implements RunHost, LeadingEngine.MemberAuthority {
  final Admissions admissions;

  private final AkkaHost local;
  private final CompletableFuture<ClusterNetwork> network;
  private final FrameCodec frames;
  private final ShardStore store;
  private final BooleanSupplier stopWanted;
  private final MemberRegistry members;
  private final LinkProbe probe;
  private final LinkSurvey survey = new LinkSurvey(this::measure, System::nanoTime);
  private final RemoteStores stores;

  /** The JVMs of the offers that the run has been given, by their ids. */
  private final Map<Long, Peer> offered = new ConcurrentHashMap<>();

  /** It starts at random, so that the late frames of a former leader's attempt match none. */
  private final AtomicInteger epochs = new AtomicInteger(new SecureRandom().nextInt(1 << 30));

  /** The JVMs that are about to join the roster, and so may not just go. */
  private volatile List<Peer> proposed = List.of();

  /** The JVMs of the run's latest roster. Between attempts too, the run needs their shards. */
  private volatile Set<Peer> roster = Set.of();

  private volatile @Nullable LeadingRun run;
  private volatile int awaitedJvms;
  private volatile @Nullable LeadingEngine engine;

  /** Why this JVM can lead no more, if it cannot. */
  private volatile @Nullable String end;

  ClusterHost(
      AkkaHost local,
      CompletableFuture<ClusterNetwork> network,
      FrameCodec frames,
      ShardStore store,
      Consumer<String> warnings,
      BooleanSupplier stopWanted) {
    this.local = local;
    this.network = network;
    this.frames = frames;
    this.store = store;
    this.stopWanted = stopWanted;
    this.admissions =
        new Admissions(
            network, frames, task -> local.newThread("files", task), warnings, this::removed);
    this.members = admissions.members;
    this.probe = new LinkProbe(network, frames);
    this.stores =
        new RemoteStores(
            admissions::tell, peer -> removalReason(peer).isEmpty(), this::requireAlive);
  }

  /** Begins a run, which waits for so many other JVMs. */
  void beginRun(LeadingRun next, int others) {
    run = next;
    awaitedJvms = others;
  }

  @Nullable LeadingEngine engine() {
    return engine;
  }

  /** Takes a member's message on a network thread, and returns false if it is for the attempt. */
  boolean receive(Peer from, ControlMessage message) {
    if (message instanceof ControlMessage.ProgramAccepted accepted) {
      if (admissions.accept(from, accepted)) {
        Optional.ofNullable(engine).ifPresent(current -> current.welcome(from));
      }
    } else if (message instanceof ControlMessage.ProgramRejected rejected) {
      expel(from, rejected.reason());
    } else if (message instanceof ControlMessage.CouldTakeOver) {
      admissions.standbys.arm(from);
    } else if (message instanceof ControlMessage.CouldNotTakeOver unfit) {
      admissions.standbys.reject(from, unfit.reason());
    } else if (message instanceof ControlMessage.LeaveRequest) {
      admissions.markLeaving(from);
      dismissIfIdle(from);
    } else if (message instanceof ControlMessage.StoreAnswer answer) {
      stores.receive(from, answer);
    } else {
      return probe.receive(from, message);
    }
    return true;
  }

  private void removed(Peer jvm, String reason) {
    Optional.ofNullable(engine).ifPresent(current -> current.lost(jvm, reason));
  }

  /** Fails the run, and any later one. */
  void end(String cause) {
    end = cause;
    LeadingEngine current = engine;
    engine = null;
    if (current != null) {
      current.abort(cause);
    }
  }

  @Override
  public List<JvmOffer> awaitMembers(
      Class<?> program, RunConfiguration settings, NodeClaims claims, boolean first) {
    requireAlive();
    engine = null;
    admissions.setLastFailure(null);
    endProposal();
    if (first) {
      offered.clear();
      admissions.invite(program, settings.deployment(), claims);
    }
    Map<Peer, JvmOffer> offers =
        new LinkedHashMap<>(Map.of(network.join().self(), admissions.ownOffer()));
    try {
      int others = first ? awaitedJvms : 0;
      offers.putAll(
          members.awaitMembers(
              program.getName(),
              others,
              new JoinTimeout(others, settings.observer()::warning, this::requireNotStopped),
              this::requireAlive));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("the run was interrupted", null);
    }
    return offer(offers);
  }

  private List<JvmOffer> offer(Map<Peer, JvmOffer> offers) {
    offers.keySet().forEach(peer -> offered.put(peer.uid(), peer));
    return List.copyOf(offers.values());
  }

  @Override
  public List<JvmOffer> proposeMembers(List<JvmOffer> current) {
    LeadingEngine running = engine;
    if (running == null) {
      return current;
    }
    Set<Peer> inRoster = current.stream().map(this::peerOf).collect(Collectors.toSet());
    // A JVM that asks to leave after this is kept until the change is over.
    synchronized (members) {
      Map<Peer, JvmOffer> staying = members.offers();
      boolean someLeave =
          inRoster.stream().anyMatch(peer -> running.needs(peer) && !staying.containsKey(peer));
      proposed =
          someLeave ? List.of() : members.newcomers().stream().filter(running::hasSetUp).toList();
      staying.keySet().removeIf(peer -> !inRoster.contains(peer) && !proposed.contains(peer));
      Map<Peer, JvmOffer> offers =
          new LinkedHashMap<>(Map.of(network.join().self(), current.get(0)));
      offers.putAll(staying);
      return offer(offers);
    }
  }

  @Override
  public long roomOf(JvmOffer newcomer) {
    LeadingEngine current = engine;
    return current == null ? 0 : current.roomOf(peerOf(newcomer));
  }

  @Override
  public void declineProposal() {
    members.admit(proposed);
    endProposal();
  }

  @Override
  public void regrouped(List<Peer> followers) {
    roster = Set.copyOf(followers);
    members.admitOnly(followers);
    endProposal();
  }

  @Override
  public void postpone(String cause) {
    endProposal();
    admissions.postpone(cause);
  }

  private void endProposal() {
    proposed = List.of();
    members.leaving().forEach(this::dismissIfIdle);
  }

  private void dismissIfIdle(Peer peer) {
    if (!proposed.contains(peer) && !roster.contains(peer)) {
      admissions.dismiss(peer);
    }
  }

  @Override
  public boolean admitsJvms() {
    return true;
  }

  @Override
  public boolean wantsRegrouping() {
    LeadingEngine current = engine;
    if (current == null || !members.hasChanged()) {
      return false;
    }
    members.newcomers().forEach(current::checkSetup);
    return members.leaving().stream().anyMatch(current::needs)
        || members.newcomers().stream().anyMatch(current::hasSetUp);
  }

  @Override
  public Engine newEngine(AttemptLayout layout) {
    List<Peer> jvms = layout.jvms().stream().map(this::peerOf).toList();
    roster = Set.copyOf(jvms);
    endProposal();
    LeadingEngine made =
        new LeadingEngine(
            local.newEngine(store),
            new AttemptChannel(network.join(), frames, nextEpoch()),
            jvms,
            this,
            requireNonNull(run));
    engine = made;
    return made;
  }

  @Override
  public List<Peer> eligible() {
    return List.copyOf(members.offers().keySet());
  }

  @Override
  public int nextEpoch() {
    return epochs.incrementAndGet();
  }

  @Override
  public ShardHolders storesOf(List<JvmOffer> jvms) {
    return stores.of(jvms.stream().map(this::peerOf).toList(), store);
  }

  @Override
  public void endRun() {
    store.close();
    roster = Set.of();
    endProposal();
  }

  @Override
  public Peer peerOf(JvmOffer jvm) {
    return requireNonNull(offered.get(jvm.id()));
  }

  @Override
  public List<ClusterLayout.Link> measureLinks(List<JvmOffer> jvms) {
    return survey.linksOf(jvms);
  }

  private Optional<LinkEstimator.Figures> measure(JvmOffer from, JvmOffer to) {
    return peerOf(from).equals(network.join().self())
        ? probe.measure(peerOf(to), from.host().equals(to.host()))
        : probe.measureFrom(peerOf(from), peerOf(to));
  }

  @Override
  public boolean hasLost(List<JvmOffer> jvms) {
    return jvms.stream().anyMatch(jvm -> removalReason(peerOf(jvm)).isPresent());
  }

  @Override
  public Optional<String> removalReason(Peer jvm) {
    return members.removalReason(jvm);
  }

  @Override
  public void expel(Peer jvm, String reason) {
    admissions.expel(jvm, reason);
  }

  @Override
  public void requireAlive() {
    local.requireAlive();
    String cause = end;
    if (cause != null) {
      throw new RunFailedException(cause, null);
    }
  }

  private void requireNotStopped() {
    if (stopWanted.getAsBoolean()) {
      throw new RunFailedException("stopped while waiting for JVMs to join", null);
    }
  }
}
