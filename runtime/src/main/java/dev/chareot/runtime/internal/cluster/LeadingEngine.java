package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.assembly.DefinitionCount;
import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.assembly.Worker;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.AttemptInterruption;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.observation.Detail;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The engine of one attempt in the leader. */
final class LeadingEngine extends ClusterEngine {
  /** How long an observer is kept waiting for the followers' last samples. */
  private static final long LAST_SAMPLES_TIMEOUT_NANOS = 2_000_000_000;

  private final MemberAuthority members;
  private final AtomicInteger answersDue;
  private final Set<Integer> running = ConcurrentHashMap.newKeySet();
  private final Map<Integer, String> outlines = new ConcurrentHashMap<>();
  private final Map<Integer, ControlMessage.SetupDigests> digests = new ConcurrentHashMap<>();
  private final Map<Integer, String> setupFailures = new ConcurrentHashMap<>();
  private @Nullable DefinitionCount shared;
  private volatile Detail detail = Detail.PROGRESS;

  /** The leader's control of the cluster's membership. */
  interface MemberAuthority {
    /** Returns the reason why a JVM is no longer a member, if it is not. */
    Optional<String> removalReason(Peer jvm);

    void expel(Peer jvm, String reason);
  }

  LeadingEngine(Engine local, Roster roster, PeerConnections links, MemberAuthority members) {
    super(local, roster, links);
    this.members = members;
    this.answersDue = new AtomicInteger(roster.jvms() - 1);
    IntStream.range(1, roster.jvms()).forEach(running::add);
  }

  @Override
  public void start(List<Worker> workers) {
    super.start(workers);
    RunConfiguration settings = run().configuration();
    detail = settings.observer().detail();
    ControlMessage.WorkerSettings workerSettings =
        new ControlMessage.WorkerSettings(
            settings.steps(),
            settings.placement(),
            settings.load(),
            settings.seed(),
            detail,
            settings.wantsTimelines());
    for (int jvm = 1; jvm < links.jvms().size(); jvm++) {
      Peer peer = links.jvms().get(jvm);

      links.tell(
          jvm,
          new ControlMessage.BeginAttempt(
              run().attempt().seenFrom(jvm), links.jvms(), workerSettings));
      members.removalReason(peer).ifPresent(reason -> lost(peer, reason));
    }
  }

  /** Whether a JVM has a part in this attempt, and has not finished it. */
  boolean needs(Peer peer) {
    return running.contains(links.jvms().indexOf(peer));
  }

  /**
   * Fails the attempt if one of its JVMs is lost, even one that has ended its part, as a runtime
   * that is being closed does. A loss before the attempt has started is found by {@link #start}.
   */
  void lost(Peer peer, String reason) {
    int jvm = links.jvms().indexOf(peer);
    if (isStarted() && jvm > 0) {
      running.remove(jvm);
      run().program().fail(AttemptInterruption.loss(name(jvm), reason));
      wakeProgram();
    }
  }

  @Override
  public synchronized void shareDefinitions() {
    if (shared == null) {
      awaitAnswers();
      requireSameSetup();
      shared = run().setup().count();
    }
    DefinitionCount made = DefinitionCount.of(run());
    if (!made.equals(shared)) {
      answersDue.set(links.jvms().size() - 1);
      links.tellFollowers(new ControlMessage.Define(LateDefinitions.between(run(), shared, made)));
      awaitAnswers();
      shared = made;
    }
  }

  private void awaitAnswers() {
    while (answersDue.get() > 0) {
      pauseUntil(() -> answersDue.get() == 0 || run().program().failed());
      run().program().rethrowFailure();
    }
  }

  /**
   * Compares each follower's setup with the leader's. A difference fails a run that is starting; a
   * JVM that joins later is only expelled.
   */
  private void requireSameSetup() {
    for (int jvm = 1; jvm < links.jvms().size(); jvm++) {
      String fault = setupFault(jvm).orElse(null);
      if (fault == null) {
        continue;
      }
      if (run().attempt().number() == 0) {
        throw new AbortException(name(jvm) + " cannot take part: " + fault);
      }
      // Expelling does nothing to a JVM that has just gone by itself.
      run().program().fail(AttemptInterruption.loss(name(jvm), "it was refused"));
      members.expel(links.jvms().get(jvm), fault);
      run().program().rethrowFailure();
    }
  }

  private Optional<String> setupFault(int jvm) {
    String own = run().setup().outline();
    String theirs = outlines.get(jvm);
    ControlMessage.SetupDigests made = digests.remove(jvm);
    if (theirs == null || made == null) {
      return Optional.of("its program could not set up: " + setupFailures.get(jvm));
    }
    if (!own.equals(theirs)) {
      return Optional.of("its program made " + theirs + ", but the first JVM's made " + own);
    }
    return run()
        .readOnlyValues()
        .firstThatDiffersFrom(made.readOnlyDigests())
        .or(() -> run().replicas().reconcile(jvm, made.chares()))
        .map(
            what ->
                what
                    + " differs from the first JVM's. Every JVM runs the program's setup, so that"
                    + " must use job.seed() and not the clock, and read the same files");
  }

  @Override
  void onControl(int jvm, ControlMessage control) {
    if (control instanceof ControlMessage.SetupDigests made) {
      digests.put(jvm, made);
    } else if (control instanceof ControlMessage.Ready ready) {
      outlines.put(jvm, ready.outline());
      answersDue.decrementAndGet();
    } else if (control instanceof ControlMessage.Failed failed) {
      fail(jvm, failed);
    } else if (control instanceof ControlMessage.AttemptEnded) {
      running.remove(jvm);
    } else {
      observe(control);
      return;
    }
    wakeProgram();
  }

  /**
   * Handles a follower's failure. One in the setup waits for the leader's own setup, which may fail
   * in the same way with a better message.
   */
  private void fail(int jvm, ControlMessage.Failed failed) {
    if (failed.inSetup()) {
      setupFailures.put(jvm, failed.message());
      answersDue.decrementAndGet();
    } else {
      run()
          .program()
          .fail(
              new RunFailedException(
                  failed.message(), failed.cause() == null ? null : failed.cause().toException()));
    }
  }

  private void observe(ControlMessage message) {
    RunObserver observer = run().configuration().observer();
    if (message instanceof ControlMessage.Sampled sampled) {
      observer.sampled(sampled.sample());
    } else if (message instanceof ControlMessage.Published published) {
      observer.published(published.reading());
    } else if (message instanceof ControlMessage.Traced traced) {
      observer.traced(traced.events());
      if (observer.detail() != detail) {
        detail = observer.detail();
        links.tellFollowers(new ControlMessage.DetailChanged(detail));
      }
    }
  }

  @Override
  public void stop() {
    super.stop();
    links.tellFollowers(new ControlMessage.EndAttempt());
    long deadline = System.nanoTime() + LAST_SAMPLES_TIMEOUT_NANOS;
    while (run().observation().sampled()
        && !running.isEmpty()
        && System.nanoTime() - deadline < 0
        && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(deadline - System.nanoTime());
    }
  }
}
