package dev.chareot.benchmarks;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the molecular dynamics benchmarks run.
 *
 * @param configs NAMD configurations; if empty, DHFR where it is found, or else the built-in system
 * @param peers a Python script that times OpenMM and GROMACS on the same configuration
 * @param replicate how many copies of the system to time as well, such as {@code 2x2x2}
 * @param workers the threads of a run on one JVM
 * @param steps the step at which each run ends
 * @param rounds how many times the system and its peers are timed in turn
 */
public record MdBenchmarkOptions(
    List<Path> configs,
    @Nullable Path peers,
    @Nullable String replicate,
    int workers,
    int steps,
    int rounds) {
  public MdBenchmarkOptions {
    configs = List.copyOf(configs);
  }
}
