package dev.chareot.cli.internal.bench;

import dev.chareot.benchmarks.ResultTable;
import dev.chareot.benchmarks.Studies;
import dev.chareot.benchmarks.Study;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.cli.internal.output.OutputFile;
import dev.chareot.cli.internal.output.OutputGuard;
import dev.chareot.cli.internal.output.ResultFormat;
import dev.chareot.cli.internal.output.ResultJson;
import dev.chareot.runtime.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags of the studies and the calibration. It runs the chosen study, and writes its plot and
 * other files.
 */
final class StudyFlags {
  static final List<String> NAMES =
      List.of("mapping", "interconnects", "registration", "calibrate");

  @Option(
      names = "--plot",
      paramLabel = "FILE.svg",
      description = "A study's plot (default: NAME.svg).")
  @Nullable Path plot;

  @Option(
      names = "--max-processors",
      paramLabel = "N",
      description = "mapping: leave out larger machines.")
  int maxProcessors = Integer.MAX_VALUE;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "calibrate: the machine file (default: host.conf).")
  @Nullable Path out;

  /** Runs the parts of a study whose names hold {@code only}, and prints each table as it comes. */
  void run(String name, String only, @Nullable Path json, ConsoleStreams streams) {
    OutputGuard outputs = new OutputGuard(List.of(), null);
    Study study = study(name, outputs, streams);
    List<Study.Part> parts =
        study.parts().stream().filter(part -> part.name().contains(only)).toList();
    if (parts.isEmpty()) {
      throw new BadInputException(
          "no part of %s has '%s' in its name; there are %s"
              .formatted(name, only, study.parts().stream().map(Study.Part::name).toList()));
    }
    Path plotPath = Objects.requireNonNullElse(plot, Path.of(name + ".svg"));
    OutputFile plotFile = outputs.add(plotPath, ResultFormat.SVG).orElseThrow();
    Optional<OutputFile> jsonFile = outputs.add(json, ResultFormat.JSON);
    streams.out().println(study.preface());
    List<ResultTable> tables = new ArrayList<>();
    for (Study.Part part : parts) {
      for (ResultTable table : streams.during("running " + part.name(), part.tables())) {
        streams.out().print("\n" + StudyTableText.of(table));
        tables.add(table);
      }
    }
    plotFile.write(Studies.plot(tables));
    streams.err().println("wrote " + plotPath);
    jsonFile.ifPresent(file -> file.write(ResultJson.of(StudyJson.of(name, tables))));
  }

  private Study study(String name, OutputGuard outputs, ConsoleStreams streams) {
    if (out != null && !name.equals("calibrate")) {
      throw new BadInputException("--out is for calibrate; a study's plot goes to --plot");
    }
    return switch (name) {
      case "mapping" -> InputErrors.of("--max-processors: ", () -> Studies.mapping(maxProcessors));
      case "interconnects" -> Studies.interconnects();
      case "registration" -> Studies.registration();
      default -> calibration(outputs, streams);
    };
  }

  private Study calibration(OutputGuard outputs, ConsoleStreams streams) {
    Path path = Objects.requireNonNullElse(out, Path.of("host.conf"));
    OutputFile file = outputs.add(path, ResultFormat.CALIBRATION).orElseThrow();
    return Studies.calibration(
        text -> {
          file.write(text);
          streams
              .err()
              .println(
                  "wrote " + path + "; use --machine " + path + " --cores-per-node N --workers N");
        },
        streams::warn);
  }
}
