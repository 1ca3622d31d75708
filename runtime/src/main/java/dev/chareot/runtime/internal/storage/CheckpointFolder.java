package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder that one run writes its checkpoints to. It keeps the latest and the one before. */
final class CheckpointFolder implements AutoCloseable {
  private static final Pattern NAME = Pattern.compile("step-\\d{10}\\.checkpoint");
  private static final String UNFINISHED = "unfinished";

  /** The file in an unfinished checkpoint that names the JVM which answers for it. */
  static final String OWNER = "owner";

  private static final Pattern UNFINISHED_NAME =
      Pattern.compile(UNFINISHED + "(-\\p{XDigit}{16})?");
  private static final String LOCK = "lock";

  /**
   * The manifest is what makes shards a checkpoint, so it arrives after them and is deleted before
   * them.
   */
  private static final Comparator<Path> MANIFEST_LAST =
      Comparator.comparing(part -> part.endsWith(CheckpointManifest.FILE_NAME));

  private final Path folder;
  private final @Nullable FileChannel lock;

  private CheckpointFolder(Path folder, @Nullable FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /**
   * Makes the leader's folder if need be, and keeps other runs out of it.
   *
   * @param own whether the checkpoints in it are the run's own
   * @param ignoresLock whether to go on without the lock, if that is taken
   */
  static CheckpointFolder open(Path folder, boolean own, boolean ignoresLock) {
    try {
      Files.createDirectories(folder);
      if (isCheckpoint(folder)) {
        throw new BadInputException(
            "cannot write checkpoints to " + folder + ": it is itself a checkpoint");
      }
      if (!own && !newestFirst(folder).isEmpty()) {
        throw new BadInputException(
            "%s holds another run's checkpoints; add --restart %s to go on from them, or name another folder"
                .formatted(folder, folder));
      }
      return lock(folder);
    } catch (InUse taken) {
      if (ignoresLock) {
        return unlocked(folder);
      }
      throw new BadInputException(String.valueOf(taken.getMessage()));
    } catch (IOException failed) {
      throw new BadInputException("cannot write checkpoints to " + folder + ": " + failed);
    }
  }

  /** Says that a folder is another run's. */
  private static final class InUse extends IOException {
    InUse(String message) {
      super(message);
    }
  }

  /** Refuses a follower's folder that holds the checkpoints of another series of runs. */
  static void requireSeries(Path folder, long series) throws IOException {
    for (Path checkpoint : checkpointsAt(folder)) {
      CheckpointLabel label = Holding.ofFiles(checkpoint).label();
      if (label != null && label.series() != series) {
        throw new InUse(folder + " holds another run's checkpoints");
      }
    }
  }

  static CheckpointFolder unlocked(Path folder) {
    return new CheckpointFolder(folder, null);
  }

  static CheckpointFolder lock(Path folder) throws IOException {
    FileChannel channel =
        FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    boolean taken;
    try {
      taken = channel.tryLock() == null;
    } catch (OverlappingFileLockException inThisJvm) {
      taken = true;
    }
    if (taken) {
      channel.close();
      throw new InUse("another run is writing its checkpoints to " + folder);
    }
    return new CheckpointFolder(folder, channel);
  }

  /**
   * Returns whether a folder is one checkpoint, and not a run's folder of them. One that has been
   * renamed is known by its manifest's heading, since a user's own file may be called "manifest"
   * too.
   */
  private static boolean isCheckpoint(Path folder) throws IOException {
    return (hasCheckpointName(folder)
            || SectionFile.hasHeading(folder.resolve(CheckpointManifest.FILE_NAME)))
        && newestFirst(folder).isEmpty();
  }

  static boolean hasCheckpointName(Path path) {
    return NAME.matcher(String.valueOf(path.getFileName())).matches();
  }

  static String nameOf(int step) {
    return String.format(Locale.ROOT, "step-%010d.checkpoint", step);
  }

  /**
   * The checkpoint at a path, or those in the run's folder there. A path that cannot be listed
   * stands for itself.
   */
  static List<Path> checkpointsAt(Path source) {
    if (!Files.isDirectory(source)) {
      return Stream.of(source).filter(Files::exists).toList();
    }
    try {
      // A checkpoint's name and parent are used later, and a path that ends in a dot shows neither.
      Path folder = source.endsWith(".") || source.endsWith("..") ? source.toRealPath() : source;
      return isCheckpoint(folder) ? List.of(folder) : newestFirst(source);
    } catch (IOException unreadable) {
      return List.of(source);
    }
  }

  private static List<Path> newestFirst(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(CheckpointFolder::hasCheckpointName)
          .sorted(Comparator.reverseOrder())
          .toList();
    }
  }

  /** Where a checkpoint is written. No restart looks there. */
  static Path unfinishedIn(Path folder, long id) {
    return folder.resolve("%s-%016x".formatted(UNFINISHED, id));
  }

  /** Deletes what attempts that died have left. */
  void deleteUnfinishedBut(Path current) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path other : files.toList()) {
        if (UNFINISHED_NAME.matcher(other.getFileName().toString()).matches()
            && !other.equals(current)) {
          deleteKeepingOtherFiles(other);
        }
      }
    }
  }

  /** Renames a finished checkpoint to its final name, which is what lets a restart find it. */
  void publish(Path unfinished, int step) throws IOException {
    Path place = folder.resolve(nameOf(step));
    Files.delete(unfinished.resolve(OWNER));

    // A run that restarted from an earlier step finds a checkpoint here. The earlier one is kept,
    // so a crash now loses nothing.
    deleteKeepingOtherFiles(place);
    if (Files.exists(place, LinkOption.NOFOLLOW_LINKS)) {
      for (Path part : partsOf(unfinished, MANIFEST_LAST)) {
        Files.move(part, place.resolve(part.getFileName()), StandardCopyOption.ATOMIC_MOVE);
      }
      forceNames(place);
    } else {
      forceNames(unfinished);
      Files.move(unfinished, place, StandardCopyOption.ATOMIC_MOVE);
    }
    forceNames(folder);
  }

  /** Forces a folder's list of names to the disk, where the file system allows that. */
  private static void forceNames(Path directory) {
    try (FileChannel names = FileChannel.open(directory, StandardOpenOption.READ)) {
      names.force(true);
    } catch (IOException unsupported) {
      // Windows and some network file systems refuse. The files themselves have been forced.
    }
  }

  /**
   * Deletes the checkpoints that are older than the latest, but for the last good one before it.
   */
  void prune(int latestStep, int previousStep) throws IOException {
    Path latest = folder.resolve(nameOf(latestStep));
    for (Path other : newestFirst(folder)) {
      if (other.compareTo(latest) < 0 && !other.endsWith(nameOf(previousStep))) {
        try {
          deleteKeepingOtherFiles(other);
        } catch (AccessDeniedException writeProtected) {
          // The user has protected this one, which is no fault of the new checkpoint.
        }
      }
    }
  }

  /**
   * Deletes a checkpoint. If the user has put files in its folder, they stay and the folder too.
   */
  private static void deleteKeepingOtherFiles(Path checkpoint) throws IOException {
    try {
      delete(checkpoint);
    } catch (DirectoryNotEmptyException holdsOtherFiles) {
      // Only the user's files are left.
    }
  }

  /**
   * Deletes a checkpoint of either format, if there is one. The manifest goes first.
   *
   * @throws DirectoryNotEmptyException if its folder holds other files, which are left alone
   */
  static void delete(Path checkpoint) throws IOException {
    if (Files.isDirectory(checkpoint, LinkOption.NOFOLLOW_LINKS)) {
      for (Path part : partsOf(checkpoint, MANIFEST_LAST.reversed())) {
        Files.delete(part);
      }
      if (UNFINISHED_NAME.matcher(checkpoint.getFileName().toString()).matches()) {
        Files.deleteIfExists(checkpoint.resolve(OWNER));
      }
    }
    Files.deleteIfExists(checkpoint);
  }

  /** Lists a checkpoint's own files, and not those that the user has put beside them. */
  private static List<Path> partsOf(Path checkpoint, Comparator<Path> order) throws IOException {
    try (Stream<Path> files = Files.list(checkpoint)) {
      return files.filter(CheckpointManifest::isPart).sorted(order).toList();
    }
  }

  @Override
  public void close() {
    try {
      if (lock != null) {
        lock.close();
      }
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
