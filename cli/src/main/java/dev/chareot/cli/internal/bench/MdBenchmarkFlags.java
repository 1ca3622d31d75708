package dev.chareot.cli.internal.bench;

import dev.chareot.benchmarks.MdBenchmarkOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags of {@code bench md} and {@code bench cluster}, some of which {@code bench balancing}
 * and {@code bench cg} share.
 */
final class MdBenchmarkFlags {
  /**
   * Only the second half of a run is timed, and with 600 steps the JIT compilers are done by then.
   */
  private static final int DEFAULT_STEPS = 600;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "md, cluster, balancing: a NAMD configuration to time; may be repeated.")
  List<Path> configs = new ArrayList<>();

  @Option(
      names = "--peers",
      paramLabel = "FILE.py",
      description = "md: a script that times OpenMM and GROMACS.")
  @Nullable Path peers;

  @Option(
      names = "--replicate",
      paramLabel = "AxBxC",
      description = "md: also time this many copies.")
  @Nullable String replicate;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "md, cg: threads; by default one for each core.")
  int workers = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--steps",
      paramLabel = "N",
      description =
          "md, cluster: the step to end at; by default 600. balancing: ends every run there."
              + " cg: the iterations of a run; by default 100.")
  @Nullable Integer steps;

  OptionalInt givenSteps() {
    return steps == null ? OptionalInt.empty() : OptionalInt.of(steps);
  }

  MdBenchmarkOptions options(int rounds) {
    return new MdBenchmarkOptions(
        configs, peers, replicate, workers, givenSteps().orElse(DEFAULT_STEPS), rounds);
  }

  /** The input files, which no output may replace. */
  List<Path> files() {
    return Stream.concat(configs.stream(), Stream.ofNullable(peers)).toList();
  }
}
