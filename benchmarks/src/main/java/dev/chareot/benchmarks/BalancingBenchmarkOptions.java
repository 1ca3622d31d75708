package dev.chareot.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What the balancing benchmark runs.
 *
 * @param groups the names of the groups to run; if empty, all
 * @param only text that a case's name must hold
 * @param rounds how many times each run is repeated
 * @param steps the step at which every run ends, in place of its own
 * @param configs NAMD configurations; if empty, DHFR where it is found
 * @param program a program class that takes a load pattern as its first argument, in place of the
 *     built-in one
 * @param classPath the jars and folders of that class
 * @param patterns the load patterns; if empty, all that the program is known to have
 * @param vertices the size of the star and the grid that are mapped
 * @param mdJvmOptions the JVM options that the launcher gives to {@code run md}
 */
public record BalancingBenchmarkOptions(
    List<String> groups,
    String only,
    int rounds,
    OptionalInt steps,
    List<Path> configs,
    @Nullable String program,
    List<Path> classPath,
    List<String> patterns,
    int vertices,
    List<String> mdJvmOptions) {
  public BalancingBenchmarkOptions {
    groups = List.copyOf(groups);
    configs = List.copyOf(configs);
    classPath = List.copyOf(classPath);
    patterns = List.copyOf(patterns);
    mdJvmOptions = List.copyOf(mdJvmOptions);
  }
}
