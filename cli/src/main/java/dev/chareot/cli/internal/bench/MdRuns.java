package dev.chareot.cli.internal.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chareot.runtime.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs of one molecular system. Each has a new JVM, so that none profits from the compiler's work
 * for another.
 */
final class MdRuns {
  /** The reference data, where it is kept beside the project. */
  private static final List<Path> DHFR =
      List.of(Path.of("../shared/md/dhfr/pme.namd"), Path.of("../shared/md/dhfr/cutoff.namd"));

  private final String name;
  private final List<String> system;
  private final Map<List<String>, JsonNode> reports = new HashMap<>();

  private MdRuns(String name, List<String> system) {
    this.name = name;
    this.system = system;
  }

  /** Those of the given configurations; by default DHFR, or else the built-in system. */
  static List<MdRuns> of(MdFlags flags) {
    List<Path> configs =
        flags.configs.isEmpty() ? DHFR.stream().filter(Files::exists).toList() : flags.configs;
    configs.forEach(MdRuns::requireFile);
    return configs.isEmpty()
        ? List.of(new MdRuns("built-in", List.of()))
        : configs.stream().map(file -> new MdRuns(nameOf(file), List.of(file.toString()))).toList();
  }

  static void requireFile(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException("there is no file " + file);
    }
  }

  private static String nameOf(Path config) {
    Path full = config.toAbsolutePath().normalize();
    return full.subpath(Math.max(0, full.getNameCount() - 2), full.getNameCount()).toString();
  }

  String name() {
    return name;
  }

  /** The configuration file, or nothing for the built-in system. */
  List<String> system() {
    return system;
  }

  /** The JSON of a run, which is made only once. */
  JsonNode report(int steps, List<String> options) {
    List<String> arguments =
        new ArrayList<>(List.of("run", "md", "--seed", "1", "--set", "outputName="));
    arguments.addAll(system);
    arguments.addAll(List.of("--steps", Integer.toString(steps)));
    arguments.addAll(options);
    JsonNode report = reports.computeIfAbsent(arguments, Child::chareot);
    if (report.required("steps").asInt() == 0) {
      throw new BadInputException(
          name + " takes no steps, so there is nothing to time; raise --steps");
    }
    return report;
  }
}
