package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.host.AkkaHost;
import dev.chareot.runtime.internal.job.RunHost;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.model.DeploymentSettings;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.network.ClusterNetwork;
import dev.chareot.runtime.internal.network.ClusterNetworks;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.storage.ShardHolders;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.observation.ClusterLayout;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The host of a cluster's first JVM, which admits the other JVMs and starts each attempt on them.
 */
public final class Leader
    implements RunHost, AutoCloseable, ClusterNetwork.Listener, LeadingEngine.MemberAuthority {
  private final AkkaHost local;
  private final RunObserver observer;
  private final BooleanSupplier stopWanted;
  private final FrameCodec frames = new FrameCodec();
  private final MemberRegistry members = new MemberRegistry();
  private final FrameDispatcher dispatcher =
      new FrameDispatcher(frames, new MembershipFrames(), () -> this.engine);

  /**
   * The network is a future because a message can come before the call that opens it has returned.
   */
  private final CompletableFuture<ClusterNetwork> network = new CompletableFuture<>();

  private final LinkProbe probe = new LinkProbe(network, frames);
  private final LinkSurvey survey = new LinkSurvey(this::measure, System::nanoTime);

  private final ShardStore store = new ShardStore(null);
  private final RemoteStores stores =
      new RemoteStores(this::tell, peer -> removalReason(peer).isEmpty(), this::requireAlive);

  /** The JVMs of the offers that the run has been given, by their ids. */
  private final Map<Long, Peer> offered = new ConcurrentHashMap<>();

  private final AtomicInteger epochs = new AtomicInteger();

  /** The JVMs that are about to join the roster, and so may not just go. */
  private volatile List<Peer> proposed = List.of();

  private volatile @Nullable Invitation invitation;
  private volatile @Nullable LeadingEngine engine;
  private volatile @Nullable String lastFailure;
  private volatile boolean closed;

  /** The current run's offer to other JVMs, and what their claims are checked against. */
  private record Invitation(
      ControlMessage.ProgramOffer offer, NodeClaims claims, JvmOffer leader) {}

  private Leader(AkkaHost local, RunObserver observer, BooleanSupplier stopWanted) {
    this.local = local;
    this.observer = observer;
    this.stopWanted = stopWanted;
    OutOfMemoryErrors.load();
  }

  /** Opens the port. The local host stays the caller's to close. */
  public static Leader open(RunConfiguration settings, AkkaHost local, BooleanSupplier stopWanted) {
    DeploymentSettings deployment = settings.deployment();
    InetSocketAddress address =
        deployment.listen() == null
            ? new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)
            : deployment.listen();
    Leader leader = new Leader(local, settings.observer(), stopWanted);
    leader.network.complete(ClusterNetworks.lead(address, deployment.credentials(), leader));
    return leader;
  }

  public InetSocketAddress address() {
    Peer self = network.join().self();
    return new InetSocketAddress(self.host(), self.port());
  }

  @Override
  public List<JvmOffer> awaitMembers(
      Class<?> program, RunConfiguration settings, NodeClaims claims, boolean first) {
    engine = null;
    proposed = List.of();
    lastFailure = null;
    members.leaving().forEach(this::dismiss);
    if (first) {
      offered.clear();
      invite(program, settings.deployment(), claims);
    }
    Map<Peer, JvmOffer> offers =
        new LinkedHashMap<>(Map.of(network.join().self(), requireNonNull(invitation).leader()));
    try {
      int others = first ? settings.deployment().jvms() - 1 : 0;
      offers.putAll(
          members.awaitMembers(
              program.getName(),
              others,
              new JoinTimeout(others, observer::warning, this::requireNotStopped)));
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
    LeadingEngine running = requireNonNull(engine);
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
  public void declineProposal() {
    members.admit(proposed);
    endProposal();
  }

  @Override
  public void regrouped(List<Peer> followers) {
    members.admitOnly(followers);
    endProposal();
  }

  private void endProposal() {
    proposed = List.of();
    members.leaving().forEach(this::dismissIfIdle);
  }

  private void dismissIfIdle(Peer peer) {
    LeadingEngine current = engine;
    if (!proposed.contains(peer) && (current == null || !current.needs(peer))) {
      dismiss(peer);
    }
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
  }

  /** Offers the program to the members, unless this JVM's own claim is refused. */
  private void invite(Class<?> program, DeploymentSettings deployment, NodeClaims claims) {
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
    members.all().forEach(peer -> tell(peer, made.offer()));
  }

  /** Checks the claim of the last follower, or the leader's if there is none. */
  private void checkClaims(Invitation current, List<JvmOffer> followers) {
    List<JvmOffer> all = Stream.concat(Stream.of(current.leader()), followers.stream()).toList();
    current.claims().resolve(all);
    current
        .claims()
        .misgiving(current.leader(), all.get(all.size() - 1))
        .ifPresent(observer::warning);
  }

  private void accept(Peer from, ControlMessage.ProgramAccepted accepted) {
    try {
      members.accept(
          from, accepted, followers -> checkClaims(requireNonNull(invitation), followers));
      LeadingEngine current = engine;
      if (current != null && members.offers().containsKey(from)) {
        current.welcome(from);
      }
    } catch (BadInputException refused) {
      refuse(from, FrameCodec.BAD_CLAIM, String.valueOf(refused.getMessage()));
    }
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
    return jvms.stream().anyMatch(jvm -> members.removalReason(peerOf(jvm)).isPresent());
  }

  @Override
  public void requireAlive() {
    local.requireAlive();
    if (closed) {
      throw new RunFailedException("the runtime was closed", null);
    }
  }

  private void requireNotStopped() {
    local.requireAlive();
    if (closed || stopWanted.getAsBoolean()) {
      throw new RunFailedException("stopped while waiting for JVMs to join", null);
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
  public void postpone(String cause) {
    endProposal();
    members
        .postpone()
        .forEach(
            (peer, leaving) -> {
              String notice = " cannot %s yet: %s".formatted(leaving ? "leave" : "join", cause);
              tell(peer, new ControlMessage.Postponed("this JVM" + notice));
              observer.warning("the JVM at " + peer + notice);
            });
  }

  @Override
  public Engine newEngine(AttemptLayout layout) {
    LeadingEngine made =
        new LeadingEngine(
            local.newEngine(store),
            new AttemptChannel(network.join(), frames, nextEpoch()),
            layout.jvms().stream().map(this::peerOf).toList(),
            this);
    engine = made;
    return made;
  }

  @Override
  public void received(Peer from, byte[] frame) {
    dispatcher.dispatch(from, frame);
  }

  private void greet(Peer from, int workers, String runtime) {
    if (!runtime.equals(CodeDigest.of(Leader.class)) || workers < 1) {
      expel(from, "it runs another version of Chareot");
      return;
    }
    members.add(from, workers);
    Invitation current = invitation;
    if (current != null) {
      tell(from, current.offer());
    }
  }

  /** Handles the frames about the cluster's membership. */
  private final class MembershipFrames implements FrameDispatcher.Handler {
    @Override
    public boolean onText(Peer from, byte kind, int number, String text) {
      if (kind == FrameCodec.GREETING) {
        greet(from, number, text);
      }
      return kind == FrameCodec.GREETING;
    }

    @Override
    public boolean onControl(Peer from, int frameEpoch, ControlMessage message) {
      if (message instanceof ControlMessage.ProgramAccepted accepted) {
        accept(from, accepted);
      } else if (message instanceof ControlMessage.ProgramRejected rejected) {
        expel(from, rejected.reason());
      } else if (message instanceof ControlMessage.LeaveRequest) {
        members.markLeaving(from);
        dismissIfIdle(from);
      } else if (message instanceof ControlMessage.StoreAnswer answer) {
        stores.receive(from, answer);
      } else {
        return probe.receive(from, message);
      }
      return true;
    }

    @Override
    public void onGarbled(Peer from, String what) {
      expel(from, "it sent " + what);
    }
  }

  @Override
  public void lost(Peer peer, String reason) {
    members.remove(peer, reason);
    LeadingEngine current = engine;
    if (current != null) {
      current.lost(peer, reason);
    }
  }

  @Override
  public void ranOutOfMemory(OutOfMemoryError error) {
    local.ranOutOfMemory(error);
    announceOutOfMemory();
  }

  private void announceOutOfMemory() {
    ClusterNetwork opened = network.getNow(null);
    if (opened != null) {
      opened.announceOutOfMemory();
    }
  }

  /**
   * Keeps a run's failure, to tell the followers when they are dismissed. A stop that the user
   * asked for is not reported as a failure.
   */
  public void runFailed(Throwable failure) {
    if (OutOfMemoryErrors.behind(failure) != null) {
      announceOutOfMemory();
    } else if (!stopWanted.getAsBoolean()) {
      lastFailure = RemoteFailure.describe(failure);
    }
  }

  @Override
  public Optional<String> removalReason(Peer jvm) {
    return members.removalReason(jvm);
  }

  @Override
  public void expel(Peer jvm, String reason) {
    refuse(jvm, 0, reason);
  }

  private void refuse(Peer jvm, int kind, String reason) {
    if (members.removalReason(jvm).isEmpty()) {
      network.join().send(jvm, FrameCodec.ofText(FrameCodec.REFUSAL, kind, reason));
      observer.warning("refused the JVM at " + jvm + ": " + reason);
      lost(jvm, "it was refused");
    }
  }

  private void dismiss(Peer peer) {
    tell(peer, new ControlMessage.Dismissed(lastFailure));
    lost(peer, "it left");
  }

  private void tell(Peer peer, ControlMessage control) {
    network.join().send(peer, frames.of(0, control));
  }

  @Override
  public void close() {
    closed = true;
    engine = null;
    members.all().forEach(this::dismiss);
    network.join().close();
  }
}
