package dev.chareot.runtime.internal.checkpoint;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.internal.balancing.PhaseList;
import dev.chareot.runtime.internal.files.InputLedger;
import dev.chareot.runtime.internal.host.WaitingJvms;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.run.Configuration;
import dev.chareot.runtime.internal.run.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the leader keeps from one attempt to the next: the latest checkpoint and the phases so far.
 * The root worker uses it during an attempt, and the program's thread before and between them.
 */
public final class Keeper implements AutoCloseable {
  /** The time between checkpoints that have a folder and no period. */
  private static final Duration USUAL_INTERVAL = Duration.ofMinutes(10);

  private final CheckpointPolicy policy;
  private final BooleanSupplier stopWanted;
  private final WaitingJvms waitingJvms;
  private final PhaseList phases;
  private final InputLedger inputs;
  private @Nullable CheckpointFolder folder;
  private @Nullable Path lastFile;

  /** The latest checkpoint, unless that is the last file. */
  private @Nullable Checkpoint inMemory;

  private volatile @Nullable Checkpoint restored;
  private List<Long> constants = List.of();
  private long seenLines;
  private long triedNanos = System.nanoTime();

  private Keeper(
      CheckpointPolicy policy,
      BooleanSupplier stopWanted,
      WaitingJvms waitingJvms,
      Consumer<String> warnings) {
    this.policy = policy;
    this.stopWanted = stopWanted;
    this.waitingJvms = waitingJvms;
    this.phases = new PhaseList(warnings);
    this.inputs = new InputLedger(warnings);
  }

  /** For a JVM that follows, whose program prints nothing. */
  public static Keeper empty() {
    Keeper keeper = new Keeper(CheckpointPolicy.NONE, () -> false, WaitingJvms.NONE, warning -> {});
    keeper.seenLines = Long.MAX_VALUE;
    return keeper;
  }

  /** Reads the checkpoint to restart from, and takes the folder for new ones. */
  public static Keeper open(
      Configuration settings, BooleanSupplier stopWanted, WaitingJvms waitingJvms) {
    CheckpointPolicy policy = settings.checkpoints();
    Keeper keeper = new Keeper(policy, stopWanted, waitingJvms, settings.observer()::warning);
    RestartPoint start = RestartPoint.find(policy, settings.observer()::warning).orElse(null);
    if (start != null) {
      keeper.lastFile = start.file();
      keeper.restored = start.checkpoint();
      keeper.inputs.restore(start.file(), start.checkpoint().summary().inputs());
      keeper.rewind(0);
    }
    if (policy.folder() != null) {
      keeper.folder = CheckpointFolder.open(policy.folder(), keeper.lastFile);
    }
    return keeper;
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

  /** How many of the lines that the program will print the user has seen. */
  public long seenLines() {
    return seenLines;
  }

  public InputLedger inputs() {
    return inputs;
  }

  public PhaseList phases() {
    return phases;
  }

  /**
   * Makes the next attempt start from the latest checkpoint, or from the start if there is none.
   */
  public void rewind(long printedLines) {
    if (restored == null) {
      restored = inMemory != null || lastFile == null ? inMemory : CheckpointFile.read(lastFile);
    }
    seenLines = Math.max(printedLines, restored().map(from -> from.summary().lines()).orElse(0L));
    phases.rollBackTo(firstStep());
  }

  /**
   * Fails an attempt that goes on with other read-only values than its setup made before. A user's
   * restart is not checked, since that is how the last step is changed.
   */
  public void requireSameConstants(Run run) {
    Optional<String> differing = run.constants().firstThatDiffersFrom(constants);
    if (restored != null && differing.isPresent()) {
      throw new Abort(
          "the program's setup was run again as a JVM came or went, and now %s differs. Use job.seed(), and not the clock"
              .formatted(differing.get()));
    }
    constants = run.constants().digests();
  }

  boolean wantsStop() {
    return folder != null && stopWanted.getAsBoolean();
  }

  WaitingJvms waitingJvms() {
    return waitingJvms;
  }

  boolean isOverdue(long wallNanos) {
    return folder != null
        && policy.every() == 0
        && wallNanos - triedNanos > USUAL_INTERVAL.toNanos();
  }

  /** Starts the interval anew after a checkpoint, whether or not it could be taken. */
  void noteTry(long wallNanos) {
    triedNanos = wallNanos;
  }

  /** Makes a checkpoint the latest: on disk if there is a folder, or else in memory. */
  void keep(Checkpoint checkpoint) throws IOException {
    if (folder == null) {
      hold(checkpoint);
    } else {
      lastFile = folder.write(checkpoint, lastFile);
      inMemory = null;
    }
  }

  void hold(Checkpoint checkpoint) {
    inMemory = checkpoint;
  }

  /** Tells the user how to go on. */
  String howToRestart() {
    return lastFile == null
        ? "there is no checkpoint"
        : "go on from "
            + lastFile.getFileName()
            + " with --restart "
            + requireNonNullElse(lastFile.getParent(), lastFile);
  }

  @Override
  public void close() {
    if (lastFile != null) {
      inputs.noteWrittenArguments(lastFile);
    }
    if (folder != null) {
      folder.close();
    }
  }
}
