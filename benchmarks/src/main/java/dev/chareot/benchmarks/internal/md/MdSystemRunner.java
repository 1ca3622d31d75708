package dev.chareot.benchmarks.internal.md;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chareot.benchmarks.ChareotLauncher;
import dev.chareot.benchmarks.MdBenchmarkOptions;
import dev.chareot.runtime.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs one molecular system, and remembers the results. Each run has a new JVM, so that none gains
 * from code that was compiled for another.
 */
final class MdSystemRunner {
  private final String name;
  private final List<String> system;
  private final ChareotLauncher launcher;
  private final Map<List<String>, JsonNode> reports = new HashMap<>();

  private MdSystemRunner(String name, List<String> system, ChareotLauncher launcher) {
    this.name = name;
    this.system = system;
    this.launcher = launcher;
  }

  /** A runner for each configuration; by default for DHFR, or else for the built-in system. */
  static List<MdSystemRunner> of(MdBenchmarkOptions options, ChareotLauncher launcher) {
    List<Path> configs = MdInputs.configs(options.configs(), MdInputs.DHFR);
    return configs.isEmpty()
        ? List.of(new MdSystemRunner("built-in", List.of(), launcher))
        : configs.stream()
            .map(
                file ->
                    new MdSystemRunner(MdInputs.nameOf(file), List.of(file.toString()), launcher))
            .toList();
  }

  String name() {
    return name;
  }

  /** The configuration file, or nothing for the built-in system. */
  List<String> system() {
    return system;
  }

  /** The JSON report of a run. A second request for the same run reuses the first report. */
  JsonNode report(int steps, List<String> runFlags) {
    return reports.computeIfAbsent(arguments(steps, runFlags), this::run);
  }

  /** Drops a run's report, so that the next request makes the run again. */
  void forget(int steps, List<String> runFlags) {
    reports.remove(arguments(steps, runFlags));
  }

  private List<String> arguments(int steps, List<String> runFlags) {
    List<String> arguments = new ArrayList<>(MdInputs.RUN_MD);
    arguments.addAll(system);
    arguments.addAll(List.of("--steps", Integer.toString(steps)));
    arguments.addAll(runFlags);
    return arguments;
  }

  private JsonNode run(List<String> arguments) {
    JsonNode report = JsonSubprocess.runChareot(launcher, arguments);
    if (report.required("steps").asInt() == 0) {
      throw new BadInputException(
          name + " takes no steps, so there is nothing to time; raise --steps");
    }
    return report;
  }
}
