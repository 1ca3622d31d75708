package dev.chareot.apps.internal.md;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The reference data beside the project. A test that asks for it is skipped where it is absent. */
public final class SharedData {
  private SharedData() {}

  /** A file of the molecular systems, such as {@code dhfr/cutoff.namd}. */
  public static Path md(String relative) {
    Path folder =
        Path.of(System.getProperty("chareot.root")).resolveSibling("shared").resolve("md");
    assumeTrue(Files.isDirectory(folder), () -> folder + " is absent");
    return folder.resolve(relative);
  }
}
