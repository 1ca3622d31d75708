package dev.chareot.cli.internal.machines;

import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.cli.internal.output.OutputFile;
import dev.chareot.cli.internal.output.OutputGuard;
import dev.chareot.cli.internal.output.ResultFormat;
import dev.chareot.cli.internal.output.ResultJson;
import dev.chareot.machine.Flows;
import dev.chareot.machine.Machine;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Plays a file of messages on the network model. */
@Command(
    name = "simulate",
    description = "Play messages on the network model.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = "  chareot simulate flows.tsv --model fair --out finishes.txt")
public final class SimulateCommand implements Subcommand {
  private static final double NANOS_PER_MS = 1e6;

  @Parameters(
      paramLabel = "FLOWS.tsv",
      description = "A row for each message: source node, destination node, bytes, start.")
  Path file = Path.of("");

  @Option(
      names = "--machine",
      paramLabel = "MACHINE",
      description = "A machine with all its costs (default: the file's torus, with only links).")
  @Nullable String spec;

  @Mixin NetworkFlags network = new NetworkFlags();

  @Option(names = "--out", paramLabel = "FILE", description = "Write each finish time in seconds.")
  @Nullable Path out;

  @Option(names = "--json", paramLabel = "FILE", description = "Write the summary.")
  @Nullable Path json;

  @Mixin HelpFlag help = new HelpFlag();

  /** Finish times are modelled; {@code simulateMs} is what it took to work them out. */
  record Summary(
      String machine,
      int flows,
      double makespanSeconds,
      double meanFinishSeconds,
      double simulateMs) {}

  @Override
  public void run(ConsoleStreams streams) {
    Flows flows = InputErrors.of("", () -> Flows.read(file));
    Machine machine =
        spec == null
            ? InputErrors.of("", () -> flows.machine(network.settings()))
            : named(spec, streams);
    OutputGuard outputs = new OutputGuard(List.of(file), machine);
    Optional<OutputFile> outFile = outputs.add(out, ResultFormat.FINISH_TIMES);
    Optional<OutputFile> jsonFile = outputs.add(json, ResultFormat.JSON);
    long began = System.nanoTime();
    double[] finishes =
        streams.during(
            "playing " + file,
            () -> InputErrors.of("", () -> machine.network().orElseThrow().play(flows)));
    double simulateMs = (System.nanoTime() - began) / NANOS_PER_MS;
    DoubleSummaryStatistics all = Arrays.stream(finishes).summaryStatistics();
    Summary summary =
        new Summary(
            machine.name(),
            finishes.length,
            Math.max(0, all.getMax()),
            all.getAverage(),
            simulateMs);
    streams
        .out()
        .printf(
            Locale.ROOT,
            "%d flows on %s\nmakespan     %.6e s (modelled)\nmean finish  %.6e s (modelled)\n",
            summary.flows(),
            summary.machine(),
            summary.makespanSeconds(),
            summary.meanFinishSeconds());
    outFile.ifPresent(times -> times.write(lines(finishes)));
    jsonFile.ifPresent(report -> report.write(ResultJson.of(summary)));
  }

  private Machine named(String name, ConsoleStreams streams) {
    return InputErrors.of("--machine: ", () -> network.machine(name, 1, streams));
  }

  private static String lines(double[] finishes) {
    StringBuilder text = new StringBuilder();
    for (double finish : finishes) {
      text.append(finish).append('\n');
    }
    return text.toString();
  }
}
