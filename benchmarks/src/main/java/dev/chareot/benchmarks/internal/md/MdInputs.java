package dev.chareot.benchmarks.internal.md;

import dev.chareot.runtime.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The configurations, arguments and JVM options with which benchmarks run molecular dynamics. */
public final class MdInputs {
  /** DHFR with PME, where the reference data is kept beside the project. */
  public static final Path DHFR_PME = Path.of("../shared/md/dhfr/pme.namd");

  /** DHFR with PME and without. */
  public static final List<Path> DHFR = List.of(DHFR_PME, DHFR_PME.resolveSibling("cutoff.namd"));

  /** The start of the command: every run follows the same trajectory, and writes no files. */
  public static final List<String> RUN_MD =
      List.of("run", "md", "--seed", "1", "--set", "outputName=");

  /** The Vector API options that {@code run md} gets. */
  public static final List<String> VECTOR_OPTIONS =
      List.of(
          "--add-modules=jdk.incubator.vector", "-Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0");

  private MdInputs() {}

  /**
   * The configurations that the user gave or, if there are none, those of the defaults that exist.
   *
   * @throws BadInputException if one that was given is missing
   */
  public static List<Path> configs(List<Path> given, List<Path> defaults) {
    given.forEach(MdInputs::requireFile);
    return given.isEmpty() ? defaults.stream().filter(Files::exists).toList() : given;
  }

  static void requireFile(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException("there is no file " + file);
    }
  }

  /** A configuration's name in results: its folder and its file. */
  public static String nameOf(Path config) {
    Path full = config.toAbsolutePath().normalize();
    return full.subpath(Math.max(0, full.getNameCount() - 2), full.getNameCount()).toString();
  }
}
