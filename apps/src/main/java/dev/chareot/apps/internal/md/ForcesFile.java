package dev.chareot.apps.internal.md;

import dev.chareot.runtime.BadInputException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;

/** Writes forces as text: one atom on each line, in kcal/mol/Å. */
final class ForcesFile {
  private ForcesFile() {}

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
