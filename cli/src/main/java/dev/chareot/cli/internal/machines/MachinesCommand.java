package dev.chareot.cli.internal.machines;

import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.cli.internal.console.SpellingHints;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.cli.internal.output.OutputFile;
import dev.chareot.cli.internal.output.OutputGuard;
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
import picocli.CommandLine.Parameters;

/** Lists the presets, one on each line with its name first, or describes one machine. */
@Command(
    name = "machines",
    description = "List the machines, or describe one.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "  chareot machines bgl:32x32x32",
      "  chareot machines /etc/slurm/topology.conf",
      "  chareot machines infiniband --file > ours.conf"
    })
public final class MachinesCommand implements Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "MACHINE",
      description = "A machine to describe, such as bgl:32x32x32, or a file.")
  @Nullable String spec;

  @Option(
      names = "--cores-per-node",
      paramLabel = "N",
      description = "Processors on each node (default: 1).")
  int coresPerNode = 1;

  @Mixin NetworkFlags network = new NetworkFlags();

  @Option(names = "--file", description = "Print a preset's file, to read or to copy and change.")
  boolean file;

  @Option(names = "--json", paramLabel = "FILE", description = "Write the description.")
  @Nullable Path json;

  @Mixin HelpFlag help = new HelpFlag();

  @Override
  public void run(ConsoleStreams streams) {
    if (spec == null) {
      list(streams);
    } else if (file) {
      streams.out().print(presetFile(spec));
    } else {
      describe(spec, streams);
    }
  }

  private static String presetFile(String spec) {
    String preset = spec.replaceFirst(":.*", "").toLowerCase(Locale.ROOT);
    try {
      return Machine.presetFile(preset);
    } catch (IllegalArgumentException unknown) {
      throw new BadInputException(
          SpellingHints.hinted("--file: " + unknown.getMessage(), preset, Machine.presets()));
    }
  }

  private void list(ConsoleStreams streams) {
    if (file || json != null || coresPerNode != 1 || !network.settings().isEmpty()) {
      throw new BadInputException("the list takes no flags; name a machine, such as bgl:8x8x8");
    }
    for (String name : Machine.presets()) {
      streams
          .out()
          .printf("%-18s%s%n", name, Machine.parse(name + ":1x1", 1).facts().description());
    }
  }

  private void describe(String name, ConsoleStreams streams) {
    Machine machine = InputErrors.of("", () -> network.machine(name, coresPerNode, streams));
    Optional<OutputFile> jsonFile =
        new OutputGuard(List.of(), machine).add(json, ResultFormat.JSON);
    MachineDescription description = MachineDescription.of(machine);
    streams.out().print(description.text());
    jsonFile.ifPresent(report -> report.write(ResultJson.of(description)));
  }
}
