package dev.chareot.cli.internal.bench;

import dev.chareot.benchmarks.BalancingBenchmarkOptions;
import dev.chareot.benchmarks.Benchmarks;
import dev.chareot.benchmarks.PairedGroup;
import dev.chareot.cli.internal.console.ChildJvmCommand;
import dev.chareot.cli.internal.console.ClassPathFlag;
import dev.chareot.cli.internal.console.ConsoleStreams;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The flags of {@code bench balancing}, one of which {@code bench cg} and {@code bench md} share.
 */
final class BalancingBenchmarkFlags {
  static final String NAME = "balancing";

  private static final int DEFAULT_ROUNDS = 5;

  /** Set by the launcher, which alone knows the JVM options that {@code run md} gets. */
  private static final String MD_OPTIONS_PROPERTY = "chareot.mdOptions";

  @Option(
      names = "--group",
      paramLabel = "NAME",
      split = ",",
      description =
          "balancing: patterns, programs, md, shared-core, modelling or hub; by default all.")
  List<String> groups = new ArrayList<>();

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "balancing, cg, md: how often each run is made; by default 5, 15 and 1.")
  @Nullable Integer rounds;

  @Option(
      names = "--pattern",
      paramLabel = "NAME",
      split = ",",
      description = "balancing: the load patterns; by default all.")
  List<String> patterns = new ArrayList<>();

  @Option(
      names = "--program",
      paramLabel = "CLASS",
      description =
          "balancing: your own program for the patterns, which takes one as its first argument.")
  @Nullable String program;

  @Mixin ClassPathFlag classPath = new ClassPathFlag();

  @Option(
      names = "--vertices",
      paramLabel = "N",
      description = "balancing: the size of the star and the grid; by default 200000.")
  int vertices = 200_000;

  int roundsOr(int usual) {
    return rounds == null ? usual : rounds;
  }

  void run(String only, MdBenchmarkFlags md, @Nullable Path json, ConsoleStreams streams) {
    BalancingBenchmarkOptions options = options(only, md);
    List<PairedGroup> chosen = Benchmarks.balancing(options, ChildJvmCommand::command);
    List<Path> inputs = Stream.concat(md.files().stream(), options.classPath().stream()).toList();
    new PairedReport(NAME, options.rounds(), chosen, inputs).run(json, streams);
  }

  private BalancingBenchmarkOptions options(String only, MdBenchmarkFlags md) {
    List<String> mdJvmOptions =
        Stream.of(System.getProperty(MD_OPTIONS_PROPERTY, "").split(" ", -1))
            .filter(option -> !option.isEmpty())
            .toList();
    List<Path> entries = classPath.entries().map(File::toPath).toList();
    return new BalancingBenchmarkOptions(
        groups,
        only,
        roundsOr(DEFAULT_ROUNDS),
        md.givenSteps(),
        md.configs,
        program,
        entries,
        patterns,
        vertices,
        mdJvmOptions);
  }
}
