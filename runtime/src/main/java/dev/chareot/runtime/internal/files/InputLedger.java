package dev.chareot.runtime.internal.files;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.FileSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The digests of a run's input files, which its checkpoints keep and a restart must match. The
 * leader has one for all attempts. Safe for any thread.
 *
 * <p>A file that the program declares is an input for certain. One that an argument merely names is
 * taken for an input unless the program declares it an output, or it changes while the run goes on.
 */
public final class InputLedger {
  private static final String WRITTEN = "";

  private final Consumer<String> warnings;

  /** The digests of declared inputs, by absolute path. */
  private final Map<Path, String> declared = new LinkedHashMap<>();

  /** The declared inputs of the checkpoint that this run has not declared yet. */
  private final Map<Path, String> inherited = new LinkedHashMap<>();

  private final List<FileVersion> arguments = new ArrayList<>();
  private final List<Path> writtenArguments = new ArrayList<>();
  private @Nullable Path checkpoint;

  /**
   * The checkpoint's digests of the files that arguments name; null if it is of version 1, which
   * has none.
   */
  private @Nullable List<InputDigest> savedArguments;

  public InputLedger(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  /** Takes the digests of the checkpoint that the run restarts from, if that has any. */
  public synchronized void restore(Path file, @Nullable List<InputDigest> saved) {
    checkpoint = file;
    if (saved != null) {
      savedArguments = saved.stream().filter(digest -> !digest.declared()).toList();
      saved.stream()
          .filter(InputDigest::declared)
          .forEach(digest -> inherited.put(Path.of(digest.path()), digest.sha256()));
    }
  }

  /**
   * Records the files that the program's arguments name, before it runs.
   *
   * @throws BadInputException naming one that differs from the checkpoint's
   */
  public synchronized void recordArguments(List<String> words) {
    List<Path> files = ArgumentFiles.of(words);
    for (Path file : files) {
      if (savedArguments == null) {
        arguments.add(FileVersion.of(file));
      } else {
        savedAs(file, files, savedArguments).ifPresent(saved -> compareArgument(file, saved));
      }
    }
  }

  /**
   * Finds the saved digest of an argument's file, by path or else by name, because a restart may
   * give the file by another path.
   */
  private static Optional<InputDigest> savedAs(
      Path file, List<Path> files, List<InputDigest> saved) {
    Predicate<Path> moved = path -> !files.contains(path) && haveSameName(path, file);
    return saved.stream()
        .filter(digest -> file.equals(Path.of(digest.path())))
        .findFirst()
        .or(() -> saved.stream().filter(digest -> moved.test(Path.of(digest.path()))).findFirst());
  }

  private void compareArgument(Path file, InputDigest saved) {
    if (saved.sha256().equals(WRITTEN)
        || WrittenArguments.lists(Objects.requireNonNull(checkpoint), saved)) {
      writtenArguments.add(file);
      warnings.accept(
          file
              + " changed while the earlier run went on, so it is taken for an output and not"
              + " checked; job.input or job.output says which it is");
      return;
    }
    FileVersion version = FileVersion.of(file);
    if (!version.sha256().equals(saved.sha256())) {
      throw changed(
          file, "; put it back as it was or, if the program only writes it, move it away");
    }
    arguments.add(version);
  }

  /**
   * Records a file that the program has declared.
   *
   * @param inSetup whether the program is in its setup, which every run goes through in full
   * @throws BadInputException if it differs from what the checkpoint or an earlier attempt read
   */
  synchronized void recordInput(Path file, boolean inSetup) {
    if (!Files.isRegularFile(file)) {
      return;
    }
    Path path = file.toAbsolutePath();
    String sha256 =
        removeArgument(file)
            .filter(FileVersion::isCurrent)
            .orElseGet(() -> FileVersion.of(file))
            .sha256();
    String expected = declared.containsKey(path) ? declared.get(path) : inherited.remove(path);
    if (expected == null && inSetup) {
      expected = removeMoved(path, sha256);
    }
    if (expected != null && !expected.equals(sha256)) {
      throw changed(file, "; put it back as it was, or begin a new run");
    }
    declared.put(path, sha256);
  }

  /** Finds a file of the checkpoint by its name alone, as the job's folder may have moved. */
  private @Nullable String removeMoved(Path path, String sha256) {
    List<Path> namesakes =
        inherited.keySet().stream().filter(other -> haveSameName(other, path)).toList();
    return namesakes.stream()
        .filter(other -> sha256.equals(inherited.get(other)))
        .findFirst()
        .or(() -> namesakes.stream().findFirst())
        .map(inherited::remove)
        .orElse(null);
  }

  /** Stops taking an argument's file for an input, and returns what was known of it. */
  synchronized Optional<FileVersion> removeArgument(Path file) {
    FileSet same = new FileSet();
    same.add(file);
    Set<FileVersion> found =
        arguments.stream().filter(named -> same.contains(named.file())).collect(Collectors.toSet());
    arguments.removeAll(found);
    writtenArguments.removeIf(same::contains);
    return found.stream().findAny();
  }

  /** The digests for a checkpoint. */
  public synchronized List<InputDigest> save() {
    List<InputDigest> all = new ArrayList<>();
    for (Map<Path, String> inputs : List.of(declared, inherited)) {
      inputs.forEach((path, sha256) -> all.add(new InputDigest(path.toString(), sha256, true)));
    }
    for (FileVersion named : arguments) {
      all.add(argument(named.file(), named.isCurrent() ? named.sha256() : WRITTEN));
    }
    writtenArguments.forEach(file -> all.add(argument(file, WRITTEN)));
    return all;
  }

  /** At the end of the run, notes beside its last checkpoint which arguments' files it wrote. */
  public synchronized void noteWrittenArguments(Path lastCheckpoint) {
    for (FileVersion named : arguments) {
      try {
        if (!named.isCurrent()) {
          WrittenArguments.add(lastCheckpoint, argument(named.file(), named.sha256()));
        }
      } catch (IOException failed) {
        warnings.accept(
            "a restart will take %s for a changed input, as no note can be written beside %s"
                .formatted(named.file(), lastCheckpoint));
      }
    }
  }

  private static InputDigest argument(Path file, String sha256) {
    return new InputDigest(file.toString(), sha256, false);
  }

  private static boolean haveSameName(Path first, Path second) {
    return Objects.equals(first.getFileName(), second.getFileName());
  }

  private BadInputException changed(Path file, String remedy) {
    String refusal = checkpoint == null ? "cannot go on" : "cannot restart from " + checkpoint;
    return new BadInputException(
        refusal + ": " + file + " has changed since the run first read it" + remedy);
  }
}
