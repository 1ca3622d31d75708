package dev.chareot.cli.internal.workbench;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LowerBound;
import dev.chareot.balancers.Problem;
import dev.chareot.cli.internal.balancing.BalancerLookup;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.cli.internal.output.OutputFile;
import dev.chareot.cli.internal.output.ResultFormat;
import dev.chareot.cli.internal.output.ResultJson;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Maps a graph with one strategy. */
@Command(
    name = "map",
    description = "Map a graph file or a recorded run.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = "  chareot map mesh.graph --machine torus:8x8x8 --out mesh.map")
public final class MapCommand implements Subcommand {
  /** An imbalance over the limit by no more than this share is rounding, and gets no warning. */
  private static final double ROUNDING_TOLERANCE = 1e-9;

  @Option(
      names = "--balancer",
      paramLabel = "NAME",
      description = "One of 'chareot balancers' (default: topo).")
  String name = "topo";

  @Mixin ProblemFlags flags = new ProblemFlags();

  @Option(names = "--out", paramLabel = "FILE", description = "Write the mapping.")
  @Nullable Path out;

  @Option(
      names = "--out-format",
      paramLabel = "FORMAT",
      description = "plain (default), scotch, openmpi (a rank file) or cray (a rank order).")
  MappingFormat format = MappingFormat.PLAIN;

  @Option(names = "--json", paramLabel = "FILE", description = "Write the scores.")
  @Nullable Path json;

  @Mixin HelpFlag help = new HelpFlag();

  @Override
  public void run(ConsoleStreams streams) {
    if (out == null && format != MappingFormat.PLAIN) {
      throw new BadInputException("--out-format needs --out");
    }
    if (format.placesRanks()) {
      flags.placeRanks();
    }
    Balancer balancer =
        InputErrors.of("--balancer: ", () -> BalancerLookup.find(name, flags.classPath.loader()));
    BalancerWorkbench workbench = flags.read(List.of(balancer), streams);
    Machine machine = workbench.problem().machine();
    format.requireFit(workbench.problem().graph().chares(), machine);
    Optional<OutputFile> outFile = workbench.output(out, ResultFormat.MAPPING);
    Optional<OutputFile> jsonFile = workbench.output(json, ResultFormat.JSON);
    BalancerWorkbench.Trial trial = workbench.attempt(balancer, streams);
    BalancerComparison.Result result =
        new BalancerComparison.Result(balancer.name(), trial.scores(), null);
    streams
        .out()
        .print(
            ComparisonTable.of(
                BalancerComparison.of(flags.graph.path, workbench, List.of(result), null)));
    warnIfUnbalanced(trial.scores(), workbench.problem(), streams);
    outFile.ifPresent(
        file ->
            file.write(format.text(trial.mapping(), workbench.workload(), machine, streams::warn)));
    jsonFile.ifPresent(file -> file.write(ResultJson.of(trial.scores())));
  }

  private static void warnIfUnbalanced(
      MappingScores scores, Problem problem, ConsoleStreams streams) {
    if (scores.imbalance() > problem.imbalanceLimit() * (1 + ROUNDING_TOLERANCE)) {
      streams.warn(
          String.format(
              Locale.ROOT,
              "the imbalance of %.3f is over the limit of %.3f; no mapping has less than %.3f",
              scores.imbalance(),
              problem.imbalanceLimit(),
              LowerBound.imbalanceOf(problem)));
    }
  }
}
