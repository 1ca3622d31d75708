package dev.chareot.runtime.internal.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.model.CheckpointPolicy;
import dev.chareot.runtime.internal.model.RunOrigin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The leader's record of a run's checkpoints: which are its own, which is the latest, and when the
 * next is due. The root worker uses it during an attempt, and the program's thread between them.
 */
public final class RunCheckpoints implements AutoCloseable {
  /** The time between checkpoints that have a folder and no period. */
  private static final Duration DEFAULT_INTERVAL = Duration.ofMinutes(10);

  private final CheckpointPolicy policy;
  private final BooleanSupplier stopWanted;
  private final SecureRandom ids = new SecureRandom();
  private RunOrigin origin = new RunOrigin(ids.nextLong(), ids.nextLong(), RunOrigin.FRESH);
  private @Nullable CheckpointFolder folder;
  private @Nullable Path lastOnDisk;
  private int lastStep;

  /**
   * Whether the latest checkpoint lies on several volumes, so that a JVM which goes takes a part
   * along.
   */
  private boolean spread;

  private boolean lacksCopies;
  private long lastCheckpointNanos = System.nanoTime();
  private @Nullable ShardStore writing;
  private boolean ignoresLock;
  private boolean closed;

  RunCheckpoints(CheckpointPolicy policy, BooleanSupplier stopWanted) {
    this.policy = policy;
    this.stopWanted = stopWanted;
  }

  /**
   * Locks the folder for new checkpoints, and settles which are the run's own.
   *
   * @param from the checkpoint that the user restarts from, if any
   */
  public void reserveFolder(@Nullable Checkpoint from) {
    boolean own = from != null && isInFolder(requireNonNull(from.path()));
    if (from != null) {
      origin =
          new RunOrigin(
              origin.run(), own ? from.label().series() : origin.series(), from.label().id());
    }
    if (policy.folder() != null && folder == null) {
      folder = CheckpointFolder.open(policy.folder(), own, ignoresLock);
    }
  }

  private boolean isInFolder(Path checkpoint) {
    try {
      return isFolder(checkpoint.resolveSibling(""))
          || (policy.folder() != null
              && Files.isSameFile(policy.folder(), checkpoint.toAbsolutePath().getParent()));
    } catch (IOException missing) {
      return false;
    }
  }

  /** Whether a path, which need not exist, names the folder for new checkpoints. */
  boolean isFolder(Path path) {
    return policy.folder() != null
        && path.toAbsolutePath().normalize().equals(policy.folder().toAbsolutePath().normalize());
  }

  /**
   * Lets a standby use a folder that is locked. Its leader has then only been stopped, and can
   * finish no checkpoint without the other JVMs.
   */
  public void ignoreLock() {
    ignoresLock = true;
  }

  /** Goes on with another leader's run. */
  public void inherit(RunOrigin run) {
    origin = run;
    if (policy.folder() != null) {
      folder = CheckpointFolder.open(policy.folder(), true, ignoresLock);
    }
  }

  public RunOrigin origin() {
    return origin;
  }

  /**
   * Notes the checkpoint that an attempt starts from, if any.
   *
   * @param afterLoss whether a JVM may have taken copies of its shards along
   */
  void startingFrom(@Nullable Checkpoint from, boolean afterLoss) {
    lastStep = from == null ? 0 : from.summary().step();
    spread = from != null && from.isSpread();
    lacksCopies = spread && afterLoss;
    if (from != null && from.path() != null) {
      lastOnDisk = from.path();
    }
  }

  Optional<Path> lastOnDisk() {
    return Optional.ofNullable(lastOnDisk);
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
    if (folder != null) {
      folder.close();
    }
  }
}
