package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.host.Engine;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.run.Configuration;
import dev.chareot.runtime.internal.run.Definitions;
import dev.chareot.runtime.internal.run.Disruption;
import dev.chareot.runtime.internal.run.Roster;
import dev.chareot.runtime.internal.timeline.Predictions;
import dev.chareot.runtime.internal.worker.Worker;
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

/** One attempt, in the leader. */
final class LeadingEngine extends ClusterEngine {
  /** How long an observer is kept waiting for the followers' last samples. */
  private static final long LAST_SAMPLES_PATIENCE_NANOS = 2_000_000_000;

  private final Warden members;
  private final AtomicInteger answersDue;
  private final Set<Integer> running = ConcurrentHashMap.newKeySet();
  private final Map<Integer, String> outlines = new ConcurrentHashMap<>();
  private final Map<Integer, Control.Made> digests = new ConcurrentHashMap<>();
  private final Map<Integer, String> setupFailures = new ConcurrentHashMap<>();
  private Definitions.@Nullable Mark shared;
  private volatile Detail detail = Detail.PROGRESS;

  /** The leader's say over who belongs. */
  interface Warden {
    /** Why a JVM no longer belongs, if it does not. */
    Optional<String> absence(Peer jvm);

    void expel(Peer jvm, String reason);
  }

  LeadingEngine(Engine local, Roster roster, Links links, Warden members) {
    super(local, roster, links);
    this.members = members;
    this.answersDue = new AtomicInteger(roster.jvms() - 1);
    IntStream.range(1, roster.jvms()).forEach(running::add);
  }

  @Override
  public void start(List<Worker> workers) {
    super.start(workers);
    Configuration settings = run().configuration();
    detail = settings.observer().detail();
    Control.Terms terms =
        new Control.Terms(
            settings.steps(),
            settings.placement(),
            settings.load(),
            settings.seed(),
            detail,
            Predictions.wanted(settings));
    for (int jvm = 1; jvm < links.jvms().size(); jvm++) {
      Peer peer = links.jvms().get(jvm);

      links.tell(jvm, new Control.Begin(run().attempt().seenFrom(jvm), links.jvms(), terms));
      members.absence(peer).ifPresent(reason -> lost(peer, reason));
    }
  }

  /** Whether a JVM has a part in this attempt, and has not finished it. */
  boolean needs(Peer peer) {
    return running.contains(links.jvms().indexOf(peer));
  }

  /** A loss before the start is found by the start. */
  void lost(Peer peer, String reason) {
    int jvm = links.jvms().indexOf(peer);
    if (isStarted() && running.remove(jvm)) {
      run().port().fail(Disruption.loss(name(jvm), reason));
      wakeProgram();
    }
  }

  @Override
  public synchronized void share() {
    if (shared == null) {
      awaitAnswers();
      requireSameSetup();
      shared = run().port().dispatch().setup().mark();
    }
    Definitions.Mark made = Definitions.Mark.of(run());
    if (!made.equals(shared)) {
      answersDue.set(links.jvms().size() - 1);
      links.tellFollowers(new Control.Define(Definitions.between(run(), shared, made)));
      awaitAnswers();
      shared = made;
    }
  }

  private void awaitAnswers() {
    while (answersDue.get() > 0) {
      pauseUntil(() -> answersDue.get() == 0 || run().port().failed());
      run().port().rethrowFailure();
    }
  }

  /** A JVM that cannot set up fails a run that is starting. One that comes later is sent away. */
  private void requireSameSetup() {
    for (int jvm = 1; jvm < links.jvms().size(); jvm++) {
      String trouble = troubleWithSetup(jvm).orElse(null);
      if (trouble == null) {
        continue;
      }
      if (run().attempt().number() == 0) {
        throw new Abort(name(jvm) + " cannot take part: " + trouble);
      }
      // One whose setup failed has ended its part, so its going would not count as a loss.
      run().port().fail(Disruption.loss(name(jvm), "it was refused"));
      members.expel(links.jvms().get(jvm), trouble);
      run().port().rethrowFailure();
    }
  }

  private Optional<String> troubleWithSetup(int jvm) {
    String own = run().port().dispatch().setup().outline();
    String theirs = outlines.get(jvm);
    Control.Made made = digests.remove(jvm);
    if (theirs == null || made == null) {
      return Optional.of("its program could not set up: " + setupFailures.get(jvm));
    }
    if (!own.equals(theirs)) {
      return Optional.of("its program made " + theirs + ", but the first JVM's made " + own);
    }
    return run()
        .constants()
        .firstThatDiffersFrom(made.constants())
        .or(() -> run().premade().reconcile(jvm, made.chares()))
        .map(
            what ->
                what
                    + " differs from the first JVM's. Every JVM runs the program's setup, so that"
                    + " must use job.seed() and not the clock, and read the same files");
  }

  @Override
  void hear(int jvm, Control control) {
    if (control instanceof Control.Made made) {
      digests.put(jvm, made);
    } else if (control instanceof Control.Ready ready) {
      outlines.put(jvm, ready.outline());
      answersDue.decrementAndGet();
    } else if (control instanceof Control.Failed failed) {
      fail(jvm, failed);
    } else if (control instanceof Control.Ended) {
      running.remove(jvm);
    } else {
      observe(control);
      return;
    }
    wakeProgram();
  }

  /** A failure in the setup waits for the leader's own, which may fail alike and say so better. */
  private void fail(int jvm, Control.Failed failed) {
    if (failed.inSetup()) {
      setupFailures.put(jvm, failed.message());
      answersDue.decrementAndGet();
    } else {
      run()
          .port()
          .fail(
              new RunFailedException(
                  failed.message(), failed.cause() == null ? null : failed.cause().revive()));
    }
  }

  private void observe(Control news) {
    RunObserver observer = run().configuration().observer();
    if (news instanceof Control.Sampled sampled) {
      observer.sampled(sampled.sample());
    } else if (news instanceof Control.Published published) {
      observer.published(published.reading());
    } else if (news instanceof Control.Traced traced) {
      observer.traced(traced.events());
      if (observer.detail() != detail) {
        detail = observer.detail();
        links.tellFollowers(new Control.Watch(detail));
      }
    }
  }

  @Override
  public void stop() {
    super.stop();
    links.tellFollowers(new Control.End());
    long deadline = System.nanoTime() + LAST_SAMPLES_PATIENCE_NANOS;
    while (run().observation().sampled()
        && !running.isEmpty()
        && System.nanoTime() - deadline < 0
        && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(deadline - System.nanoTime());
    }
  }
}
