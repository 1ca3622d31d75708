package dev.chareot.runtime.internal.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.files.InputLedger;
import dev.chareot.runtime.internal.measurement.BoundedPhaseList;
import dev.chareot.runtime.internal.model.CheckpointPolicy;
import dev.chareot.runtime.internal.model.RunConfiguration;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The latest checkpoint and the phase history, which the leader keeps from one attempt to the next
 * in order to recover from a lost JVM. The root worker uses it during an attempt, and the program's
 * thread before and between them. During an attempt, the analysis thread alone adds phases.
 */
public final class RecoveryState implements AutoCloseable {
  /** The time between checkpoints that have a folder and no period. */
  private static final Duration DEFAULT_INTERVAL = Duration.ofMinutes(10);

  private final CheckpointPolicy policy;
  private final BooleanSupplier stopWanted;

  private final BoundedPhaseList phases;
  private final InputLedger inputFiles;
  private @Nullable CheckpointFolder folder;
  private @Nullable Path lastOnDisk;

  /** The latest checkpoint, if that is in memory and not on the disk. */
  private @Nullable Checkpoint inMemory;

  private volatile @Nullable ShardStore unfinished;
  private volatile @Nullable Checkpoint restored;
  private List<Long> readOnlyDigests = List.of();
  private boolean closed;
  private long suppressedLines;
  private long lastCheckpointNanos = System.nanoTime();

  private RecoveryState(
      CheckpointPolicy policy, BooleanSupplier stopWanted, Consumer<String> warnings) {
    this.policy = policy;
    this.stopWanted = stopWanted;

    this.phases = new BoundedPhaseList(warnings);
    this.inputFiles = new InputLedger(warnings);
  }

  /**
   * Returns the state of a follower, which keeps no checkpoint and drops all that its program
   * prints.
   */
  public static RecoveryState empty() {
    RecoveryState recovery = new RecoveryState(CheckpointPolicy.NONE, () -> false, warning -> {});
    recovery.suppressedLines = Long.MAX_VALUE;
    return recovery;
  }

  /** Reads the checkpoint to restart from, and locks the folder for new ones. */
  public static RecoveryState open(RunConfiguration settings, BooleanSupplier stopWanted) {
    CheckpointPolicy policy = settings.checkpoints();
    RecoveryState recovery = new RecoveryState(policy, stopWanted, settings.observer()::warning);
    RestartPoint start = RestartPoint.find(policy, settings.observer()::warning).orElse(null);
    if (start != null) {
      recovery.lastOnDisk = start.file();
      recovery.restored = start.checkpoint();
      recovery.inputFiles.restore(start.file(), start.checkpoint().summary().inputFiles());
      recovery.rewind(0);
    }
    if (policy.folder() != null) {
      recovery.folder = CheckpointFolder.open(policy.folder(), recovery.lastOnDisk);
    }
    return recovery;
  }

  /** The checkpoint that the attempt starts from, until its chares are back. */
  public Optional<Checkpoint> restored() {
    return Optional.ofNullable(restored);
  }

  public Checkpoint takeRestored() {
    Checkpoint taken = requireNonNull(restored);
    restored = null;
    if (!policy.recovers()) {
      inMemory = null;
    }
    return taken;
  }

  public int firstStep() {
    return restored().map(checkpoint -> checkpoint.summary().step()).orElse(0);
  }

  /**
   * Returns how many lines of the program's output the user has already seen, which a replay must
   * not print again.
   */
  public long suppressedLines() {
    return suppressedLines;
  }

  public InputLedger inputFiles() {
    return inputFiles;
  }

  public BoundedPhaseList phases() {
    return phases;
  }

  /**
   * Makes the next attempt start from the latest checkpoint, or from the start if there is none.
   */
  public void rewind(long printedLines) {
    if (restored == null) {
      restored =
          inMemory != null || lastOnDisk == null ? inMemory : CheckpointReader.open(lastOnDisk);
    }
    suppressedLines =
        Math.max(printedLines, restored().map(from -> from.summary().lines()).orElse(0L));
    phases.rollBackTo(firstStep());
  }

  /**
   * Notes the digests of an attempt's read-only values, and returns those of the attempt before.
   */
  public List<Long> swapReadOnlyDigests(List<Long> digests) {
    List<Long> before = readOnlyDigests;
    readOnlyDigests = digests;
    return before;
  }

  public boolean wantsStop() {
    return folder != null && stopWanted.getAsBoolean();
  }

  public boolean isOverdue(long wallNanos) {
    return folder != null
        && policy.every() == 0
        && wallNanos - lastCheckpointNanos > DEFAULT_INTERVAL.toNanos();
  }

  /** Starts the interval anew after a checkpoint, whether or not it could be taken. */
  public void restartInterval(long wallNanos) {
    lastCheckpointNanos = wallNanos;
  }

  /** Starts a checkpoint: on disk if it is to be kept and there is a folder, or else in memory. */
  public synchronized ShardAppender beginCheckpoint(boolean durable) throws IOException {
    // The root of a failed run may outlive it by a moment, when the folder may be another run's.
    if (closed) {
      throw new IOException("the run is over");
    }
    discardUnfinished();
    ShardStore store =
        durable && folder != null ? folder.beginCheckpoint() : new MemoryShardStore();
    unfinished = store;
    return store;
  }

  /** Makes the checkpoint that has been begun the latest, and returns its size in bytes. */
  public long commitCheckpoint(CheckpointSummary summary) throws IOException {
    ShardStore.Committed committed = requireNonNull(unfinished).commit(summary);
    Checkpoint checkpoint = committed.checkpoint();
    Path place = committed.place();
    if (place != null) {
      Path previous = lastOnDisk;
      lastOnDisk = place;
      inMemory = null;
      if (previous != null) {
        requireNonNull(folder).prune(place, previous);
      }
    } else {
      inMemory = checkpoint;
    }
    return checkpoint.bytes();
  }

  /** Drops whatever has been written since {@link #beginCheckpoint} and not committed. */
  public void discardUnfinished() {
    ShardStore store = unfinished;
    if (store != null) {
      store.discard();
    }
  }

  /**
   * Returns the failure that stops a run at a barrier. Its message tells the user how to restart.
   */
  public RunFailedException stoppedAt(int step, String how) {
    return new RunFailedException("stopped at step " + step + how + "; " + howToRestart(), null);
  }

  private String howToRestart() {
    return lastOnDisk == null
        ? "there is no checkpoint"
        : "go on from "
            + lastOnDisk.getFileName()
            + " with --restart "
            + requireNonNullElse(lastOnDisk.getParent(), lastOnDisk);
  }

  @Override
  public synchronized void close() {
    closed = true;
    discardUnfinished();
    if (lastOnDisk != null) {
      inputFiles.noteWrittenArguments(lastOnDisk);
    }
    if (folder != null) {
      folder.close();
    }
  }
}
