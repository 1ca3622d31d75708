package dev.chareot.balancers.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chareot.machine.Machine;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks and prepares the folder of a recording, and makes sure that no other file in it is
 * overwritten.
 */
public final class RecordingFolder {
  private RecordingFolder() {}

  /**
   * The phases of the recording in a folder; 0 if it has none. Refuses a folder that cannot be made
   * or written, or where other files would be lost.
   */
  public static int phasesIn(Path folder) {
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new IllegalArgumentException(existing + " is not a folder that can be written");
    }
    Optional<RecordingManifest> earlier =
        Optional.of(folder)
            .filter(at -> Files.exists(at.resolve(RecordingManifest.NAME)))
            .map(RecordingManifest::new);
    List<Path> own = earlier.map(RecordingManifest::allFiles).orElse(List.of());
    // Beside a recording, a phase's name may be that of a file which a dying run did not list.
    Optional<Path> foreignFile =
        members(folder).stream()
            .filter(file -> own.isEmpty() || file.endsWith(RecordingManifest.MACHINE_FILE))
            .filter(file -> !own.contains(file))
            .findFirst();
    if (foreignFile.isPresent()) {
      throw new IllegalArgumentException(
          foreignFile.get() + " belongs to no recording, and would be lost; name another folder");
    }
    return earlier.map(RecordingManifest::phases).orElse(0);
  }

  /**
   * Whether a run on a machine may go on with the recording in a folder. It may hold other nodes of
   * the same machine, and one real machine may follow another.
   */
  public static boolean admits(Path folder, Machine machine) {
    Machine recorded = new RecordingManifest(folder).machine().whole();
    return (recorded.isReal() && machine.isReal())
        || (RecordingManifest.header(recorded).equals(RecordingManifest.header(machine.whole()))
            && recorded.fileText().equals(machine.fileText()));
  }

  /** Whether the header of the recording in a folder gives exactly this machine. */
  public static boolean beganOn(Path folder, Machine machine) {
    try (BufferedReader manifest =
        Files.newBufferedReader(folder.resolve(RecordingManifest.NAME))) {
      Optional<String> text = machine.fileText();
      Path copy = folder.resolve(RecordingManifest.MACHINE_FILE);
      return RecordingManifest.header(machine).equals(manifest.readLine() + "\n")
          && (text.isEmpty() || text.get().equals(new String(Files.readAllBytes(copy), UTF_8)));
    } catch (IOException unreadable) {
      throw GraphFileOpener.refusal(folder, unreadable);
    }
  }

  /** Begins a recording that has no phases yet. */
  public static void start(Path folder, Machine machine) throws IOException {
    Path manifest = folder.resolve(RecordingManifest.NAME);
    if (Files.exists(manifest) && new RecordingManifest(folder).phases() > 0) {
      throw new IOException("another run has begun a recording there");
    }
    Files.createDirectories(folder);
    Files.writeString(manifest, RecordingManifest.header(machine));
    Optional<String> text = machine.fileText();
    if (text.isPresent()) {
      Files.writeString(folder.resolve(RecordingManifest.MACHINE_FILE), text.get());
    }
  }

  private static List<Path> members(Path folder) {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(
              file -> RecordingManifest.OWNED.matcher(String.valueOf(file.getFileName())).matches())
          .sorted()
          .toList();
    } catch (IOException unreadable) {
      throw GraphFileOpener.refusal(folder, unreadable);
    }
  }
}
