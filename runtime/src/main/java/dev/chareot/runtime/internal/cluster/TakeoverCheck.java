package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.storage.Holding;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.internal.storage.StoreRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out whether this JVM has the files to lead one run. One thread uses it. */
final class TakeoverCheck {
  private final RunConfiguration settings;
  private final Set<String> checkedInputs = new HashSet<>();
  private final Set<String> checkedOutputs = new HashSet<>();

  /** Creates the check, for the settings that this JVM would lead with. */
  TakeoverCheck(RunConfiguration settings) {
    this.settings = settings;
  }

  /**
   * Checks what is known of the run so far.
   *
   * @throws BadInputException with the reason why this JVM could not lead it
   */
  void require(RunFiles files, @Nullable RunAttempt attempt) {
    files.inputs().forEach(this::requireInput);
    files.outputs().stream().filter(checkedOutputs::add).map(Path::of).forEach(this::requireOutput);
    Path folder = settings.checkpoints().folder();
    if (folder != null) {
      requireWritableFolder(folder, "checkpoints to " + folder);
      if (attempt != null) {
        requireSeries(folder, attempt.origin().series());
      }
    }
  }

  private void requireInput(String name, long checksum) {
    if (!checkedInputs.add(name)) {
      return;
    }
    Path file = Path.of(name);
    settings.observer().inputDeclared(file);
    long own = Files.isRegularFile(file) ? RunFiles.checksumOf(file) : RunFiles.UNREADABLE;
    if (own != checksum) {
      throw new BadInputException(
          own == RunFiles.UNREADABLE
              ? "it cannot read the program's input " + file.toAbsolutePath()
              : "its " + file.toAbsolutePath() + " differs from the leader's");
    }
  }

  private void requireOutput(Path file) {
    settings.observer().outputDeclared(file);
    if (!Files.isWritable(file)) {
      requireWritableFolder(file.toAbsolutePath().resolveSibling(""), file.toString());
    }
  }

  /** A folder that is missing will be made. */
  private static void requireWritableFolder(Path folder, String what) {
    Path existing =
        Stream.iterate(folder.toAbsolutePath(), Objects::nonNull, Path::getParent)
            .filter(Files::exists)
            .findFirst()
            .orElse(folder);
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new BadInputException(
          "it cannot write %s, as %s is no folder that it may write in".formatted(what, existing));
    }
  }

  private static void requireSeries(Path folder, long series) {
    try (ShardStore store = new ShardStore(null)) {
      if (new StoreRequest.Survey(List.of(folder.toString()), false)
          .answerAt(store).stream()
              .map(Holding::label)
              .anyMatch(label -> label != null && label.series() != series)) {
        throw new BadInputException(folder + " holds another run's checkpoints");
      }
    }
  }
}
