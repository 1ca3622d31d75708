package dev.chareot.apps.internal.md.output;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes files so that neither a crash nor a second job loses data.
 *
 * <p>Files are replaced atomically, so a name always leads to a complete file. What it held before
 * the job goes to a {@code .BAK} file that is never overwritten; the job's own previous version
 * goes to {@code .old}.
 */
final class SafeFileWriter {
  private final Set<Path> inputs;
  private final Set<Path> written = new HashSet<>();
  private final Set<Path> unflushed = new HashSet<>();

  SafeFileWriter(List<Path> inputs) {
    this.inputs =
        inputs.stream().map(FileSettings::identity).collect(Collectors.toCollection(HashSet::new));
  }

  /** Makes a file's folder, and refuses a path that cannot be written. The file is not touched. */
  static void prepare(Path path) {
    if (Files.isDirectory(path)) {
      throw new BadInputException("cannot write " + path + ": it is a folder");
    }
    try {
      Files.createDirectories(path.toAbsolutePath().getParent());
      // A killed job with the same process id may have left a temporary file, which this removes.
      Files.delete(Files.write(temporaryOf(path), new byte[0]));
    } catch (IOException failed) {
      throw new BadInputException(
          cannotWrite(path, failed) + "; choose another folder with --output-dir");
    }
  }

  /**
   * Replaces a set of files. All of them, and the frames appended before them, are synced to the
   * disk before the first is renamed.
   */
  void replace(Map<Path, byte[]> files) {
    flush();
    try {
      forEach(
          files.keySet(),
          path ->
              Files.write(
                  temporaryOf(path),
                  requireNonNull(files.get(path)),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.TRUNCATE_EXISTING,
                  StandardOpenOption.DSYNC));
      forEach(files.keySet(), this::backUp);
      forEach(files.keySet(), path -> Files.move(temporaryOf(path), path, ATOMIC_MOVE));
      files.keySet().stream()
          .map(SafeFileWriter::folderOf)
          .distinct()
          .forEach(SafeFileWriter::forceFolder);
    } finally {
      forEach(files.keySet(), path -> Files.deleteIfExists(temporaryOf(path)));
    }
  }

  /**
   * Forgets files that will not be written again, so that a long job's set of written files stays
   * small.
   */
  void forget(List<Path> paths) {
    paths.forEach(path -> written.remove(entryOf(path)));
  }

  /** Syncs to the disk every file that has been appended to. */
  void flush() {
    forEach(unflushed, path -> force(path, StandardOpenOption.WRITE));
    unflushed.clear();
  }

  private static void force(Path path, StandardOpenOption access) throws IOException {
    try (FileChannel channel = FileChannel.open(path, access)) {
      channel.force(true);
    }
  }

  /** Syncs a folder, so that a rename in it survives a crash. */
  private static void forceFolder(Path folder) {
    try {
      force(folder, StandardOpenOption.READ);
    } catch (IOException unsupported) {
      // Some systems cannot open a folder, and write its entries in their own time.
    }
  }

  private static Path folderOf(Path path) {
    return requireNonNull(path.toAbsolutePath().getParent());
  }

  void append(Path path, byte[] bytes) {
    unflushed.add(path);
    forEach(Set.of(path), file -> Files.write(file, bytes, StandardOpenOption.APPEND));
  }

  static void overwriteStart(Path path, byte[] bytes) {
    forEach(Set.of(path), file -> Files.write(file, bytes, StandardOpenOption.WRITE));
  }

  private void backUp(Path path) throws IOException {
    if (written.add(entryOf(path))) {
      keep(path);
    } else if (Files.exists(path)) {
      Path old = Path.of(path + ".old");
      if (inputs.remove(FileSettings.identity(old))) {
        keep(old);
      }
      Files.copy(path, old, REPLACE_EXISTING);
    }
  }

  /**
   * Keeps a file as a backup. A trajectory may be too large to copy, so this makes a hard link
   * where it can.
   */
  private static void keep(Path path) throws IOException {
    if (!Files.exists(path)) {
      return;
    }
    Path backup = Path.of(path + ".BAK");
    for (int number = 2; Files.exists(backup); number++) {
      backup = Path.of(path + ".BAK" + number);
    }
    try {
      Files.createLink(backup, path);
    } catch (FileSystemException | UnsupportedOperationException noLinks) {
      Files.copy(path, backup);
    }
  }

  /**
   * The directory entry that a path names. A symbolic link is replaced rather than followed, so
   * only the folder is resolved.
   */
  private static Path entryOf(Path path) {
    return FileSettings.identity(folderOf(path)).resolve(path.getFileName());
  }

  private static Path temporaryOf(Path path) {
    return Path.of(path + "." + ProcessHandle.current().pid() + ".tmp");
  }

  private interface FileAction {
    void apply(Path path) throws IOException;
  }

  private static void forEach(Set<Path> paths, FileAction action) {
    for (Path path : paths) {
      try {
        action.apply(path);
      } catch (IOException failed) {
        throw new RunFailedException(cannotWrite(path, failed), null);
      }
    }
  }

  private static String cannotWrite(Path path, IOException failed) {
    String reason = failed.getMessage();
    if (failed instanceof FileAlreadyExistsException taken) {
      reason = taken.getFile() + " is in the way";
    } else if (failed instanceof NoSuchFileException) {
      reason = "it or its folder is missing";
    } else if (failed instanceof FileSystemException refused) {
      reason = Objects.requireNonNullElse(refused.getReason(), "permission denied");
    }
    return "cannot write " + path + ": " + reason;
  }
}
