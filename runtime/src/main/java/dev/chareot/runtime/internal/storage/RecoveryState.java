package dev.chareot.runtime.internal.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.files.InputLedger;
import dev.chareot.runtime.internal.measurement.BoundedPhaseList;
import dev.chareot.runtime.internal.model.CheckpointPolicy;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunOrigin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the leader keeps from one attempt to the next in order to recover from a lost JVM: which
 * checkpoints are the run's, and the phase history. The root worker uses it during an attempt, and
 * the program's thread before and between them. During an attempt, the analysis thread alone adds
 * phases.
 */
public final class RecoveryState implements AutoCloseable {
  /** The time between checkpoints that have a folder and no period. */
  private static final Duration DEFAULT_INTERVAL = Duration.ofMinutes(10);

  private final CheckpointPolicy policy;
  private final BooleanSupplier stopWanted;
  private final Consumer<String> warnings;
  private final BoundedPhaseList phases;
  private final InputLedger inputFiles;
  private final SecureRandom ids = new SecureRandom();
  private RunOrigin origin;
  private @Nullable CheckpointFolder folder;
  private @Nullable Path lastOnDisk;
  private int lastStep;
  private volatile @Nullable Checkpoint restored;
  private List<Long> readOnlyDigests = List.of();

  /**
   * Whether the latest checkpoint lies on several volumes, so that a JVM which goes takes a part
   * along.
   */
  private boolean spread;

  private boolean lacksCopies;
  private @Nullable ShardStore writing;
  private boolean closed;
  private long suppressedLines;
  private long lastCheckpointNanos = System.nanoTime();

  public RecoveryState(
      CheckpointPolicy policy, BooleanSupplier stopWanted, Consumer<String> warnings) {
    this.policy = policy;
    this.stopWanted = stopWanted;
    this.warnings = warnings;
    this.phases = new BoundedPhaseList(warnings);
    this.inputFiles = new InputLedger(warnings);
    this.origin = new RunOrigin(ids.nextLong(), ids.nextLong(), RunOrigin.FRESH);
  }

  /**
   * Returns the state of a follower, which finds no checkpoint and drops all that its program
   * prints.
   */
  public static RecoveryState empty() {
    RecoveryState recovery = new RecoveryState(CheckpointPolicy.NONE, () -> false, warning -> {});
    recovery.suppressedLines = Long.MAX_VALUE;
    return recovery;
  }

  /**
   * Locks the folder for new checkpoints, unless that must wait until the restart's has been found.
   */
  public void reserveFolderEarly() {
    if (policy.restartFrom() == null) {
      reserveFolder();
    }
  }

  /** Locks the folder for new checkpoints, and settles which are the run's own. */
  public void reserveFolder() {
    Checkpoint from = restored;
    boolean own = from != null && isInFolder(requireNonNull(from.path()));
    if (from != null) {
      origin =
          new RunOrigin(
              origin.run(), own ? from.label().series() : origin.series(), from.label().id());
    }
    if (policy.folder() != null && folder == null) {
      folder = CheckpointFolder.open(policy.folder(), own);
    }
  }

  private boolean isInFolder(Path checkpoint) {
    try {
      return policy.folder() != null
          && Files.isSameFile(absolute(policy.folder()), absolute(checkpoint.resolveSibling("")));
    } catch (IOException missing) {
      return false;
    }
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }

  /**
   * Goes on with another leader's run. If its folder is still locked, that leader has only been
   * stopped, and can finish no checkpoint without the other JVMs.
   */
  public void inherit(RunOrigin run) {
    origin = run;
    if (policy.folder() != null) {
      try {
        folder = CheckpointFolder.open(policy.folder(), true);
      } catch (BadInputException locked) {
        folder = CheckpointFolder.unlocked(policy.folder());
      }
    }
  }

  /**
   * Finds the checkpoint that the user restarts from, if any.
   *
   * @throws BadInputException if it is not whole
   */
  public void findRestartPoint(Roster roster, ShardHolders stores) {
    Path source = policy.restartFrom();
    if (source == null) {
      return;
    }
    Checkpoint found = new CheckpointFinder(roster, stores, warnings).named(source).orElse(null);
    if (found == null) {
      // One command that restarts from where it writes can serve every job of a series.
      if (policy.folder() == null || !absolute(source).equals(absolute(policy.folder()))) {
        throw Checkpoint.refusal(
            source,
            Files.exists(source) ? "it holds no checkpoint" : "there is no such folder or file");
      }
      warnings.accept(source + " holds no checkpoint yet, so the run begins at step 0");
    }
    startFrom(found, true);
  }

  /**
   * Makes the next attempt start from the run's latest whole checkpoint or, if it has none, from
   * the start.
   *
   * @param firstAttempt whether this leader has yet to run the program
   * @throws RunFailedException if the run has had checkpoints on disk, and none is whole any more
   */
  public void findLatest(Roster roster, ShardHolders stores, boolean firstAttempt) {
    List<Path> places =
        Stream.of(policy.folder(), policy.restartFrom()).filter(Objects::nonNull).toList();
    Checkpoint found = null;
    String cause = "no checkpoint is left";
    try {
      found = new CheckpointFinder(roster, stores, warnings).latestOf(origin, places).orElse(null);
    } catch (BadInputException damaged) {
      cause = String.valueOf(damaged.getMessage());
    }
    // The lost host may come back with its folder, and a new start would overwrite the others.
    if (found == null && (lastOnDisk != null || origin.restartedFrom() != RunOrigin.FRESH)) {
      throw new RunFailedException("cannot go on with the JVMs that are left: " + cause, null);
    }
    lacksCopies = found != null && found.isSpread();
    startFrom(found, firstAttempt);
    // A standby's own output has had none of the lines, and the result may be among them.
    suppressedLines = firstAttempt ? 0 : suppressedLines;
  }

  private void startFrom(@Nullable Checkpoint found, boolean firstAttempt) {
    restored = found;
    lastStep = firstStep();
    suppressedLines = found == null ? 0 : found.summary().lines();
    phases.rollBackTo(lastStep);
    if (found != null) {
      spread = found.isSpread();
      lastOnDisk = found.path() == null ? lastOnDisk : found.path();
      if (firstAttempt && found.path() != null) {
        inputFiles.restore(found.path(), found.summary().inputFiles());
      }
    }
  }

  public RunOrigin origin() {
    return origin;
  }

  /** The checkpoint that the attempt starts from, until its chares are back. */
  public Optional<Checkpoint> restored() {
    return Optional.ofNullable(restored);
  }

  public Checkpoint takeRestored() {
    Checkpoint taken = requireNonNull(restored);
    restored = null;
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

  /**
   * Whether a checkpoint is due by the clock, or because a lost JVM has taken copies of the last
   * along.
   */
  public boolean isOverdue(long wallNanos) {
    return (lacksCopies && policy.recovers())
        || (folder != null
            && policy.every() == 0
            && wallNanos - lastCheckpointNanos > DEFAULT_INTERVAL.toNanos());
  }

  /** Whether a JVM that leaves would take a part of the latest checkpoint along. */
  public boolean needsCheckpointBeforeLeaving() {
    return spread && policy.recovers();
  }

  /** Starts the interval anew after a checkpoint, whether or not it could be taken. */
  public void restartInterval(long wallNanos) {
    lastCheckpointNanos = wallNanos;
    lacksCopies = false;
  }

  /**
   * Begins a checkpoint in the leader's own store, and returns what the other JVMs need to begin it
   * too.
   */
  public synchronized ShardStore.Ticket begin(ShardStore store, int step, int processors)
      throws IOException {
    // The root of a failed run may outlive it by a moment, when the folder may be another run's.
    if (closed) {
      throw new IOException("the run is over");
    }
    ShardStore.Ticket ticket =
        new ShardStore.Ticket(
            new CheckpointLabel(ids.nextLong(), origin.run(), origin.series(), processors),
            step,
            policy.folder() == null ? null : policy.folder().toAbsolutePath().toString());
    writing = store;
    store.begin(ticket, 0, true);
    return ticket;
  }

  /** The step of the latest checkpoint, or 0. */
  public int lastStep() {
    return lastStep;
  }

  /** Notes that every volume has committed a checkpoint. */
  public void committed(int step, int volumes) {
    lastStep = step;
    spread = volumes > 1;
    if (policy.folder() != null) {
      lastOnDisk = policy.folder().resolve(CheckpointFolder.nameOf(step));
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
    if (writing != null) {
      writing.abandon();
    }
    if (lastOnDisk != null) {
      inputFiles.noteWrittenArguments(lastOnDisk);
    }
    if (folder != null) {
      folder.close();
    }
  }
}
