package dev.chareot.apps.internal.md;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.FileSet;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes forces as text: one atom on each line, in kcal/mol/Å. */
final class ForcesFile {
  private static final Pattern START = Pattern.compile("(?s)\\s*|(-?\\d+\\.\\d{6}[ \n]){3}.*");
  private static final int START_BYTES = 200;

  private ForcesFile() {}

  /** Refuses an existing file unless it is empty or holds forces. */
  static void requireReplaceable(Path file) {
    if (!Files.isRegularFile(file) || FileSet.isStream(file)) {
      return;
    }
    try (InputStream in = Files.newInputStream(file)) {
      if (!START
          .matcher(new String(in.readNBytes(START_BYTES), StandardCharsets.UTF_8))
          .matches()) {
        throw new BadInputException(
            "cannot write %s: it exists and is not a list of forces; remove it, or choose another name"
                .formatted(file));
      }
    } catch (IOException unreadable) {
      throw new BadInputException("cannot write the forces to " + file + ": " + unreadable);
    }
  }

  static void write(Path file, double[] forces) {
    try (BufferedWriter out = Files.newBufferedWriter(file)) {
      for (int i = 0; i < forces.length; i += 3) {
        out.write(
            String.format(
                Locale.ROOT, "%.6f %.6f %.6f\n", forces[i], forces[i + 1], forces[i + 2]));
      }
    } catch (IOException failed) {
      String cause =
          failed instanceof NoSuchFileException ? "its folder does not exist" : failed.toString();
      throw new BadInputException("cannot write the forces to " + file + ": " + cause);
    }
  }
}
