package dev.chareot.cli.internal.workbench;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.balancers.LowerBound;
import dev.chareot.balancers.Mapping;
import dev.chareot.cli.internal.balancing.BalancerLookup;
import dev.chareot.cli.internal.console.CommandFailure;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.cli.internal.output.OutputFile;
import dev.chareot.cli.internal.output.ResultFormat;
import dev.chareot.cli.internal.output.ResultJson;
import dev.chareot.runtime.RunFailedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Maps a graph with several strategies, and sets their scores beside a lower bound. */
@Command(
    name = "compare",
    description = "Map a graph with several balancers, and tabulate their scores.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "  chareot run stencil --machine torus:4x4x4 --placement random --record stencil.rec",
      "  chareot compare stencil.rec --phase 0 --balancers greedy,orb+refine,topo"
    })
public final class CompareCommand implements Subcommand {
  @Option(
      names = "--balancers",
      paramLabel = "NAME",
      split = ",",
      description = "Some of 'chareot balancers', joined by commas (default: all).")
  List<String> names = new ArrayList<>();

  @Mixin ProblemFlags flags = new ProblemFlags();

  @Option(names = "--json", paramLabel = "FILE", description = "Write the scores and the bound.")
  @Nullable Path json;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write a page that sets the mappings side by side.")
  @Nullable Path report;

  @Mixin HelpFlag help = new HelpFlag();

  private final Map<String, Mapping> mappings = new HashMap<>();

  @Override
  public void run(ConsoleStreams streams) {
    List<Balancer> balancers = InputErrors.of("--balancers: ", this::balancers);
    BalancerWorkbench workbench = flags.read(balancers, streams);
    Optional<OutputFile> jsonFile = workbench.output(json, ResultFormat.JSON);
    Optional<OutputFile> reportFile = workbench.output(report, ResultFormat.HTML);
    List<BalancerComparison.Result> results =
        balancers.stream().map(balancer -> attempt(balancer, workbench, streams)).toList();
    LowerBound bound =
        streams.during("finding a lower bound", () -> LowerBound.of(workbench.problem()));
    BalancerComparison comparison =
        BalancerComparison.of(flags.graph.path, workbench, results, bound);
    streams.out().print(ComparisonTable.of(comparison));
    jsonFile.ifPresent(file -> file.write(ResultJson.of(comparison)));
    reportFile.ifPresent(
        file -> file.write(ComparisonReport.of(comparison, workbench.problem(), mappings)));
    long failed = results.stream().filter(result -> result.error() != null).count();
    if (failed > 0) {
      throw new RunFailedException(
          "%d of %d balancers failed".formatted(failed, results.size()), null);
    }
  }

  private List<Balancer> balancers() {
    ClassLoader loader = flags.classPath.loader();
    return names.isEmpty()
        ? Balancers.all(loader)
        : names.stream().map(name -> BalancerLookup.find(name.strip(), loader)).toList();
  }

  /** Tries one strategy. A failure becomes its result, so that the other strategies still run. */
  private BalancerComparison.Result attempt(
      Balancer balancer, BalancerWorkbench workbench, ConsoleStreams streams) {
    try {
      BalancerWorkbench.Trial trial = workbench.attempt(balancer, streams);
      mappings.put(balancer.name(), trial.mapping());
      return new BalancerComparison.Result(balancer.name(), trial.scores(), null);
    } catch (RunFailedException failed) {
      streams.warn(CommandFailure.of(failed).message());
      return new BalancerComparison.Result(balancer.name(), null, failed.getMessage());
    }
  }
}
