package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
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
  private static final String LOCK = "lock";

  private final Path folder;
  private final FileChannel lock;

  private CheckpointFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /**
   * Makes the folder if need be, and keeps other runs out of it.
   *
   * @param source the checkpoint that the run starts from, if any
   */
  static CheckpointFolder open(Path folder, @Nullable Path source) {
    try {
      Files.createDirectories(folder);
      boolean own = source != null && Files.isSameFile(folder, source.toAbsolutePath().getParent());
      if (!own && !newestFirst(folder).isEmpty()) {
        throw new BadInputException(
            "%s holds another run's checkpoints; add --restart %s to go on from them, or name another folder"
                .formatted(folder, folder));
      }
      return new CheckpointFolder(folder, locked(folder));
    } catch (IOException failed) {
      throw new BadInputException("cannot write checkpoints to " + folder + ": " + failed);
    }
  }

  private static FileChannel locked(Path folder) throws IOException {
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
      throw new BadInputException("another run is writing its checkpoints to " + folder);
    }
    return channel;
  }

  static List<Path> newestFirst(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> NAME.matcher(file.getFileName().toString()).matches())
          .sorted(Comparator.reverseOrder())
          .toList();
    }
  }

  /**
   * Writes a checkpoint whole or not at all, and only then deletes older ones.
   *
   * @param previous the last good one, which is kept
   */
  Path write(Checkpoint checkpoint, @Nullable Path previous) throws IOException {
    Path unfinished = folder.resolve(UNFINISHED);
    Path file =
        folder.resolve(
            String.format(Locale.ROOT, "step-%010d.checkpoint", checkpoint.summary().step()));
    try {
      try (FileChannel channel =
          FileChannel.open(
              unfinished,
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE,
              StandardOpenOption.TRUNCATE_EXISTING)) {
        CheckpointFile.write(checkpoint, Channels.newOutputStream(channel));
        channel.force(true);
      }
      Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(unfinished);
    }
    for (Path other : newestFirst(folder)) {
      if (previous != null
          && other.compareTo(file) < 0
          && !other.getFileName().equals(previous.getFileName())) {
        Files.delete(other);
      }
    }
    return file;
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
