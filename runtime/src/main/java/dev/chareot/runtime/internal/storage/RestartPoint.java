package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.internal.model.CheckpointPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The checkpoint that a user's restart resolves to, and its file or folder. */
record RestartPoint(Path file, Checkpoint checkpoint) {
  /**
   * Reads the newest whole checkpoint of those that the policy names, if it names any.
   *
   * @throws BadInputException if none is whole
   */
  static Optional<RestartPoint> find(CheckpointPolicy policy, Consumer<String> warnings) {
    Path source = policy.restartFrom();
    if (source == null) {
      return Optional.empty();
    }
    List<Path> files = checkpointsAt(source);
    if (!files.isEmpty()) {
      return Optional.of(newestWhole(files, warnings));
    }
    // One command that restarts from where it writes can serve every job of a series.
    if (policy.folder() != null && absolute(source).equals(absolute(policy.folder()))) {
      warnings.accept(source + " holds no checkpoint yet, so the run begins at step 0");
      return Optional.empty();
    }
    throw Checkpoint.refusal(
        source,
        Files.exists(source) ? "it holds no checkpoint" : "there is no such folder or file");
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }

  private static List<Path> checkpointsAt(Path source) {
    try {
      if (!Files.isDirectory(source)) {
        return Stream.of(source).filter(Files::exists).toList();
      }
      // A checkpoint's name and parent are used later, and a path that ends in a dot shows neither.
      Path folder = source.endsWith(".") || source.endsWith("..") ? source.toRealPath() : source;
      return CheckpointFolder.isCheckpoint(folder)
          ? List.of(folder)
          : CheckpointFolder.newestFirst(source);
    } catch (IOException failed) {
      throw Checkpoint.refusal(source, "it cannot be read (" + failed + ")");
    }
  }

  private static RestartPoint newestWhole(List<Path> files, Consumer<String> warnings) {
    try {
      return new RestartPoint(files.get(0), CheckpointReader.open(files.get(0)));
    } catch (BadInputException damaged) {
      if (files.size() == 1) {
        throw damaged;
      }
      warnings.accept(damaged.getMessage() + "; trying the one before it");
      return newestWhole(files.subList(1, files.size()), warnings);
    }
  }
}
