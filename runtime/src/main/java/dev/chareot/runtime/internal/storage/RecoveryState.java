package dev.chareot.runtime.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.files.InputLedger;
import dev.chareot.runtime.internal.measurement.BoundedPhaseList;
import dev.chareot.runtime.internal.model.CheckpointPolicy;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunOrigin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the leader keeps from one attempt to the next in order to recover from a lost JVM: the
 * checkpoint to go on from, what the program has read and printed, and the phase history. The root
 * worker uses it during an attempt, and the program's thread before and between them. During an
 * attempt, the analysis thread alone adds phases.
 */
public final class RecoveryState implements AutoCloseable {

  private final CheckpointPolicy policy;
  private final RunCheckpoints checkpoints;
  private final Consumer<String> warnings;
  private final BoundedPhaseList phases;
  private final InputLedger inputFiles;

  private volatile @Nullable Checkpoint restored;
  private List<Long> readOnlyDigests = List.of();

  private long suppressedLines;
  private boolean hasRecovered;

  public RecoveryState(
      CheckpointPolicy policy, BooleanSupplier stopWanted, Consumer<String> warnings) {
    this.policy = policy;
    this.checkpoints = new RunCheckpoints(policy, stopWanted);
    this.warnings = warnings;
    this.phases = new BoundedPhaseList(warnings);
    this.inputFiles = new InputLedger(warnings);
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
      if (!checkpoints.isFolder(source)) {
        throw Checkpoint.refusal(
            source,
            Files.exists(source) ? "it holds no checkpoint" : "there is no such folder or file");
      }
      warnings.accept(source + " holds no checkpoint yet, so the run begins at step 0");
    }
    startFrom(found, true);
    checkpoints.startingFrom(found, false);
  }

  /**
   * Makes the next attempt start from the run's latest whole checkpoint or, if it has none, from
   * the start.
   *
   * @param firstAttempt whether this leader has yet to run the program
   * @throws RunFailedException if the run has had checkpoints on disk, and none is whole any more
   */
  public void findLatest(Roster roster, ShardHolders stores, boolean firstAttempt) {
    hasRecovered = true;
    List<Path> places =
        Stream.of(policy.folder(), policy.restartFrom()).filter(Objects::nonNull).toList();
    RunOrigin origin = checkpoints.origin();
    Checkpoint found = null;
    String cause = "no checkpoint is left";
    CheckpointFinder finder = new CheckpointFinder(roster, stores, warnings);
    try {
      found = finder.latestOf(origin, places).orElse(null);
    } catch (BadInputException damaged) {
      cause = String.valueOf(damaged.getMessage());
    }
    // The lost host may come back with its folder, and a new start would overwrite the others. A
    // standby knows only what it finds, where one checkpoint alone may never have been whole.
    if (found == null
        && (checkpoints.lastOnDisk().isPresent()
            || finder.stepsOnDisk() > 1
            || origin.restartedFrom() != RunOrigin.FRESH)) {
      throw new RunFailedException("cannot go on with the JVMs that are left: " + cause, null);
    }
    if (found == null && finder.stepsOnDisk() > 0) {
      warnings.accept(cause + "; the run begins again");
    }
    checkpoints.startingFrom(found, true);
    startFrom(found, firstAttempt);
  }

  /**
   * Limits the lines that the next attempt drops to those that this JVM has printed. A standby has
   * printed fewer than its checkpoint counts, and the result may be among the others.
   */
  public void suppressAtMost(long printedLines) {
    suppressedLines = Math.min(suppressedLines, printedLines);
  }

  private void startFrom(@Nullable Checkpoint found, boolean firstAttempt) {
    restored = found;
    suppressedLines = found == null ? 0 : found.summary().lines();
    phases.rollBackTo(firstStep());
    if (firstAttempt && found != null && found.path() != null) {
      inputFiles.restore(found.path(), found.summary().inputFiles());
    }
  }

  public RunCheckpoints checkpoints() {
    return checkpoints;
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

  /** Whether this attempt follows the loss of a JVM, which may have been an earlier leader. */
  public boolean hasRecovered() {
    return hasRecovered;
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

  @Override
  public void close() {
    checkpoints.lastOnDisk().ifPresent(inputFiles::noteWrittenArguments);
    checkpoints.close();
  }
}
