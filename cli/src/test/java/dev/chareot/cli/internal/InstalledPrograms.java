package dev.chareot.cli.internal;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds the programs that some tests need. */
final class InstalledPrograms {
  private InstalledPrograms() {}

  /** The program's path. Without it the test is skipped, with a note in the build's log. */
  static Path program(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(
            () -> {
              String why = "Skipping tests that need " + name + ", which is not on the PATH";
              System.err.println(why);
              return Assumptions.abort(why);
            });
  }
}
