package dev.chareot.runtime.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.internal.checkpoint.Checkpoint;
import dev.chareot.runtime.internal.checkpoint.Restoration;
import dev.chareot.runtime.internal.checkpoint.SendDigests;
import dev.chareot.runtime.internal.host.Engine;
import dev.chareot.runtime.internal.lifecycle.Population;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.messaging.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Counts what the program sends. A checkpoint falls between two of its sends: it holds the next one
 * back, and after a restart the earlier ones are dropped, for their effects are in the checkpoint.
 */
public final class Dispatch {
  private final Run run;
  private final Engine engine;

  /** The groups that were made while sends were dropped, which may have gained members. */
  private final List<Population.Founding> groups = new ArrayList<>();

  private volatile @Nullable Setup setup;
  private volatile long sent;
  private volatile boolean frozen;

  /**
   * What the program made before it first sent or waited. Every JVM makes that for itself.
   *
   * @param outline describes it, for comparison with another JVM's or a checkpoint's
   */
  public record Setup(Definitions.Mark mark, String outline) {}

  Dispatch(Run run, Engine engine) {
    this.run = run;
    this.engine = engine;
  }

  boolean isSetUp() {
    return setup != null;
  }

  public Setup setup() {
    return requireNonNull(setup);
  }

  /** A JVM that follows never returns from this, so it first lets go of the others' chares. */
  void endSetup(List<Population.Founding> made) {
    run.constants().seal();
    run.premade().keep(made);
    if (!run.roster().leads()) {
      made.clear();
    }
    String outline =
        "%s, %d read-only values and %d other handles"
            .formatted(run.catalog().outline(), run.constants().count(), run.journal().serials());
    setup = new Setup(Definitions.Mark.of(run), outline);
    run.keeper().restored().ifPresent(checkpoint -> checkpoint.requireSetup(outline));
    run.keeper().requireSameConstants(run);
    engine.share();
  }

  long sent() {
    return sent;
  }

  void send(int worker, Envelope envelope) {
    run.constants().seal();
    SendDigests.Sent digest = run.journal().digest(envelope);
    if (!run.journal().isReplaying()) {
      run.lastStepGate().pass();
      run.port().notePastCheckpoint();
      transmit(worker, envelope, () -> run.journal().countSend(digest));
      return;
    }
    if (envelope instanceof Payload payload) {
      run.port().release(payload.backlogBytes());
    } else if (envelope instanceof Population.Found found) {
      found.foundings().stream().filter(each -> !each.collection().movable()).forEach(groups::add);
    }
    run.journal().countSend(digest);
    run.inboxes().replayPremature();
    restoreIfCaughtUp();
  }

  /** Once the program has made all that the checkpoint can refer to, brings its chares back. */
  void restoreIfCaughtUp() {
    if (!run.journal().isReplaying() && run.keeper().restored().isPresent()) {
      requireSameSends(run.keeper().restored().orElseThrow());
      Restoration restoration = new Restoration(run, run.keeper().takeRestored(), groups);
      transmit(Run.ROOT, restoration, () -> {});
      run.port().await(restoration.done());
    }
  }

  private void requireSameSends(Checkpoint checkpoint) {
    Optional<String> difference = run.journal().differenceFrom(checkpoint.summary().journal());
    if (difference.isPresent()) {
      BadInputException refusal =
          checkpoint.refusal(
              "replayed, the program sends something else than before: "
                  + difference.get()
                  + ". Given the same values it must do the same, so use job.seed() and not the"
                  + " clock, and keep the last step in a read-only value");
      run.port().fail(refusal);
      throw refusal;
    }
  }

  /** Nothing runs during a replay, so a wait in one would never end. */
  void requireCaughtUp() {
    if (run.journal().isReplaying()) {
      run.keeper().restored().ifPresent(this::requireSameSends);
      throw new Abort(
          "the program cannot go on from its checkpoint: it waits for something that it did not wait"
              + " for before. Given the same values, a program must do the same again");
    }
  }

  private void transmit(int worker, Envelope envelope, Runnable whenCounted) {
    engine.share();
    while (!count(whenCounted)) {
      engine.pauseUntil(() -> !frozen || run.port().failed());
      run.port().rethrowFailure();
    }
    if (run.roster().together(worker, Run.ROOT)) {
      engine.send(worker, List.of(envelope));
    } else {
      engine.send(Run.ROOT, List.of(root -> root.send(worker, envelope)));
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // It is written only under the lock.
  private synchronized boolean count(Runnable whenCounted) {
    if (!frozen) {
      sent++;
      whenCounted.run();
    }
    return !frozen;
  }

  /** Holds further sends back, unless there has been one since the count was as given. */
  public synchronized boolean freezeAt(long count) {
    frozen = sent == count;
    return frozen;
  }

  public void thaw() {
    frozen = false;
    engine.wakeProgram();
  }
}
