package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.UnreadableException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Opens a stored checkpoint of any format. */
final class CheckpointReader {
  private CheckpointReader() {}

  /**
   * Checks every checksum, and reads the summary.
   *
   * @param place a folder of format 2, or a file of format 1
   * @throws BadInputException naming the place, if the checkpoint is not whole
   */
  static Checkpoint open(Path place) {
    try {
      return Files.isDirectory(place) ? openFolder(place) : openVersion1(place);
    } catch (EOFException cut) {
      throw Checkpoint.refusal(place, "it is cut off");
    } catch (IOException failed) {
      throw Checkpoint.refusal(place, "it cannot be read (" + failed + ")");
    } catch (AbortException unreadable) {
      throw Checkpoint.refusal(place, String.valueOf(unreadable.getMessage()));
    }
  }

  private static Checkpoint openFolder(Path folder) throws IOException {
    Path file = folder.resolve(CheckpointManifest.FILE_NAME);
    UnreadableException.unless(Files.exists(file), "its manifest is missing");
    SectionFile manifest = SectionFile.read(file, CheckpointManifest.VERSION);
    UnreadableException.unless(
        manifest.version() == CheckpointManifest.VERSION,
        "its manifest is a whole checkpoint of version 1");
    Checkpoint checkpoint = CheckpointManifest.of(manifest.sections()).checkpointIn(folder);
    checkpoint.sections().forEach(checked -> {});
    return checkpoint;
  }

  /** Format 1 is one file: the summary, and then every section. */
  private static Checkpoint openVersion1(Path file) throws IOException {
    SectionFile whole = SectionFile.read(file, CheckpointManifest.VERSION);
    UnreadableException.unless(
        whole.version() == 1, "it is only the manifest of a checkpoint; name the whole folder");
    List<byte[]> sections = whole.sections();
    return Checkpoint.inMemory(
        file.toString(),
        CheckpointSummary.fromBytes(sections.get(0)),
        sections.subList(1, sections.size()));
  }
}
