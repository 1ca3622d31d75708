package dev.chareot.cli.internal.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chareot.benchmarks.BenchmarkCase;
import dev.chareot.benchmarks.Benchmarks;
import dev.chareot.benchmarks.PairedGroup;
import dev.chareot.cli.internal.console.ChildJvmCommand;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.SpellingHints;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.cli.internal.output.OutputFile;
import dev.chareot.cli.internal.output.OutputGuard;
import dev.chareot.cli.internal.output.ResultFormat;
import dev.chareot.runtime.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a benchmark, and prints each figure as it is measured. */
@Command(
    name = "bench",
    description = "Run a benchmark.",
    sortOptions = false,
    footer = {
      "  chareot bench balancing --group patterns --rounds 3",
      "  chareot bench messaging --only ping-pong",
      "  chareot bench cluster --config dhfr.namd",
      "  chareot bench mapping --max-processors 512"
    })
public final class BenchCommand implements Subcommand {
  private static final String LISTED =
      "balancing, md, cluster, messaging, cg, mapping, interconnects, registration, calibrate";

  private static final int CG_ROUNDS = 15;
  private static final int CG_ITERATIONS = 100;

  public static final List<String> NAMES = List.of(LISTED.split(", ", -1));

  @Parameters(paramLabel = "NAME", description = "The benchmark: " + LISTED + ".")
  String name = "";

  @Option(
      names = "--only",
      paramLabel = "TEXT",
      description = "Run the cases whose names hold this.")
  String only = "";

  @Option(names = "--json", paramLabel = "FILE", description = "Write the figures.")
  @Nullable Path json;

  @Mixin MdBenchmarkFlags md = new MdBenchmarkFlags();

  @Mixin BalancingBenchmarkFlags balancing = new BalancingBenchmarkFlags();

  @Mixin StudyFlags study = new StudyFlags();

  @Mixin HelpFlag help = new HelpFlag();

  @Override
  public void run(ConsoleStreams streams) {
    if (StudyFlags.NAMES.contains(name)) {
      study.run(name, only, json, streams);
    } else if (name.equals(BalancingBenchmarkFlags.NAME)) {
      balancing.run(only, md, json, streams);
    } else if (name.equals("cg")) {
      compareForms(streams);
    } else {
      measure(streams);
    }
  }

  private void compareForms(ConsoleStreams streams) {
    int rounds = balancing.roundsOr(CG_ROUNDS);
    PairedGroup group =
        Benchmarks.cg(only, rounds, md.givenSteps().orElse(CG_ITERATIONS), md.workers);
    new PairedReport(name, rounds, List.of(group), List.of()).run(json, streams);
  }

  private void measure(ConsoleStreams streams) {
    List<BenchmarkCase> cases =
        allCases().stream().filter(each -> each.name().contains(only)).toList();
    if (cases.isEmpty()) {
      throw new BadInputException("no case of " + name + " has '" + only + "' in its name");
    }
    OutputFile jsonFile =
        new OutputGuard(md.files(), null).add(json, ResultFormat.JSON).orElse(null);
    ObjectNode report = JsonNodeFactory.instance.objectNode().put("name", name);
    ArrayNode results = report.putArray("results");
    streams.out().println("Measured on this host. See docs/benchmarks.md for the method.");
    for (BenchmarkCase each : cases) {
      double value = valueOf(each, streams);
      if (Double.isNaN(value)) {
        streams.out().printf("%-48s not available%n", each.name());
        continue;
      }
      streams.out().printf(Locale.ROOT, "%-48s %10.3f %s%n", each.name(), value, each.unit());
      results.addObject().put("case", each.name()).put("value", value).put("unit", each.unit());
    }
    if (jsonFile != null) {
      jsonFile.write(report.toPrettyString() + "\n");
    }
  }

  /**
   * The cases of {@code md} and {@code cluster} are runs in other JVMs, which show their own
   * progress.
   */
  private double valueOf(BenchmarkCase each, ConsoleStreams streams) {
    return name.equals("md") || name.equals("cluster")
        ? each.measure().getAsDouble()
        : streams.during(each.name(), each.measure()::getAsDouble);
  }

  private List<BenchmarkCase> allCases() {
    return switch (name) {
      case "md" -> Benchmarks.md(md.options(balancing.roundsOr(1)), ChildJvmCommand::command);
      case "cluster" -> Benchmarks.cluster(md.options(1), ChildJvmCommand::command);
      case "messaging" -> Benchmarks.messaging();
      default ->
          throw new BadInputException(
              SpellingHints.hinted(
                  "there is no benchmark '" + name + "'; there are " + LISTED, name, NAMES));
    };
  }
}
