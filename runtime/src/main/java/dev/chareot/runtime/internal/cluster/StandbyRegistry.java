package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.network.ClusterNetwork;
import dev.chareot.runtime.internal.network.Peer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The leader's dealings with its standbys. Each is briefed on the run, and is armed once it has
 * found that it could take over. Only then is it offered the program, so a run that waits for a
 * standby starts under its protection. Any thread may use it.
 */
final class StandbyRegistry implements AutoCloseable {
  private final CompletableFuture<ClusterNetwork> network;
  private final Door door;

  /** Reads the run's files, which may be large. */
  private final ExecutorService reader;

  private final Map<Peer, Stage> standbys = new LinkedHashMap<>();
  private final AtomicBoolean filesAreDue = new AtomicBoolean();
  private @Nullable Run run;
  private @Nullable RunAttempt attempt;
  private volatile boolean anyFit;

  private enum Stage {
    NEW,
    BRIEFED,
    ARMED,
    /** It could not take over, and only lends its workers. */
    UNFIT
  }

  private record Run(RunTerms terms, RunFileLog files) {}

  /** How standbys get into the run, or are kept out. */
  interface Door {
    void tell(Peer jvm, ControlMessage message);

    void offerProgram(Peer jvm);

    /** Refuses a JVM that the run can do without, or else warns of it and returns false. */
    boolean turnAway(Peer jvm, String reason);
  }

  StandbyRegistry(CompletableFuture<ClusterNetwork> network, Door door, ThreadFactory threads) {
    this.network = network;
    this.door = door;
    this.reader =
        new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            threads,
            new ThreadPoolExecutor.DiscardPolicy());
  }

  /**
   * Begins a run.
   *
   * @param inherited the last attempt of the former leader, if there was one
   */
  synchronized void beginRun(RunTerms terms, RunFileLog files, @Nullable RunAttempt inherited) {
    network.join().releaseClaim();
    run = new Run(terms, files);
    attempt = inherited;
    standbys.replaceAll((peer, stage) -> Stage.NEW);
    recount();
  }

  /** Ends a run that has failed or been stopped, and so is not to be taken over. */
  synchronized void abandonRun() {
    run = null;
    standbys.keySet().forEach(network.join()::disarm);
  }

  /** A standby that has yet to answer counts, since a former leader may have armed it. */
  boolean mayAnyTakeOver() {
    return anyFit;
  }

  private void recount() {
    anyFit = standbys.values().stream().anyMatch(stage -> stage != Stage.UNFIT);
  }

  synchronized void brief(Peer standby) {
    Run briefed = run;
    standbys.put(standby, Stage.NEW);
    recount();
    if (briefed != null) {
      reader.execute(() -> sendBriefing(standby, briefed, briefed.files().list()));
    }
  }

  private synchronized void sendBriefing(Peer standby, Run briefed, RunFiles files) {
    if (briefed.equals(run) && standbys.replace(standby, Stage.NEW, Stage.BRIEFED)) {
      door.tell(standby, new ControlMessage.Briefing(briefed.terms(), files, attempt));
    }
  }

  /** Tells the standbys of a new attempt or roster, whether or not they have workers in it. */
  synchronized void attemptChanged(RunAttempt latest) {
    attempt = latest;
    tellAll(new ControlMessage.AttemptChanged(latest));
  }

  /** Has the standbys check the files that the program has declared. */
  synchronized void filesChanged() {
    Run current = run;
    if (current != null && !standbys.isEmpty() && !filesAreDue.getAndSet(true)) {
      reader.execute(
          () -> {
            filesAreDue.set(false);
            tellAll(new ControlMessage.FilesChanged(current.files().list()));
          });
    }
  }

  private synchronized void tellAll(ControlMessage message) {
    standbys.forEach(
        (peer, stage) -> {
          if (stage == Stage.BRIEFED || stage == Stage.ARMED) {
            door.tell(peer, message);
          }
        });
  }

  synchronized void arm(Peer standby) {
    if (run != null && standbys.replace(standby, Stage.BRIEFED, Stage.ARMED)) {
      CompletableFuture<Void> unused =
          network
              .join()
              .arm(standby)
              .thenAccept(
                  armed -> {
                    if (armed) {
                      door.tell(standby, new ControlMessage.Armed());
                    }
                    door.offerProgram(standby);
                  });
    }
  }

  /** Disarms a standby that has found that it could not take over. */
  void reject(Peer standby, String reason) {
    Stage before;
    synchronized (this) {
      before = standbys.replace(standby, Stage.UNFIT);
      recount();
      network.join().disarm(standby);
    }
    if (before != null
        && !door.turnAway(standby, "it could not take over: " + reason)
        && (before == Stage.NEW || before == Stage.BRIEFED)) {
      door.offerProgram(standby);
    }
  }

  /** Disarms a JVM that is gone, or about to leave. */
  synchronized void remove(Peer jvm) {
    if (standbys.remove(jvm) != null) {
      recount();
      network.join().disarm(jvm);
    }
  }

  @Override
  public void close() {
    reader.shutdownNow();
  }
}
