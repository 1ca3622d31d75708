package dev.chareot.runtime.internal.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * The note, beside a run's checkpoints, of the files among its arguments that were written after
 * the last checkpoint. A program usually writes its result then, and that must not refuse a
 * restart. Each line has a file's former digest and its name.
 */
final class WrittenArguments {
  private static final String NAME = "written-files";

  private WrittenArguments() {}

  static void add(Path checkpoint, InputDigest file) throws IOException {
    if (!lists(checkpoint, file)) {
      Files.writeString(
          checkpoint.resolveSibling(NAME),
          line(file),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    }
  }

  static boolean lists(Path checkpoint, InputDigest file) {
    try {
      return Files.readString(checkpoint.resolveSibling(NAME)).contains(line(file));
    } catch (IOException none) {
      return false;
    }
  }

  private static String line(InputDigest file) {
    return file.sha256() + "  " + file.path() + "\n";
  }
}
