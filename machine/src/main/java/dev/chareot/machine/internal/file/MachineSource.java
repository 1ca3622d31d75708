package dev.chareot.machine.internal.file;

import dev.chareot.machine.internal.slurm.SlurmTopology;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a machine's settings come from. A file is read once, so that a machine can be recorded or
 * built again whatever becomes of the file.
 *
 * @param name a preset's name, or a path as the user wrote it
 * @param text that of a machine file; null for a preset
 * @param opener gives a fresh copy of the settings
 */
public record MachineSource(
    String name, @Nullable Path file, @Nullable String text, Supplier<MachineFile> opener) {
  private static final int MAX_BYTES = 1 << 20;

  static MachineSource preset(String name) {
    return new MachineSource(name, null, null, () -> MachinePresets.file(name));
  }

  static MachineSource ofText(String name, @Nullable Path file, String text) {
    return new MachineSource(
        name,
        file,
        text,
        SlurmTopology.isOne(text)
            ? () -> new MachineFile(name)
            : () -> HoconReader.parse(name, text));
  }

  /** The switches, if the text is a Slurm file. Such a file has no settings. */
  Optional<SlurmTopology> slurm() {
    return Optional.ofNullable(text)
        .filter(SlurmTopology::isOne)
        .map(t -> new SlurmTopology(name, t));
  }

  static MachineSource read(String name) {
    Path path = Path.of(name);
    try (InputStream in = Files.newInputStream(path)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IllegalArgumentException(path + ": a machine file is at most 1 MiB.");
      }
      return ofText(name, path, new String(bytes, StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new IllegalArgumentException(path + ": cannot be read: " + e.getMessage(), e);
    }
  }
}
