package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.Config;
import dev.chareot.apps.internal.md.input.config.Setting;
import dev.chareot.apps.internal.md.output.FileSettings;
import dev.chareot.apps.internal.md.output.OutputSettings;
import dev.chareot.apps.internal.md.output.Wrapping;
import dev.chareot.apps.internal.md.system.Cell;
import dev.chareot.apps.internal.md.system.Stage;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads the keywords that ask for output, with NAMD's default names. */
final class OutputReader {
  /** By default, timing comes with the first energies that are at least this many steps apart. */
  private static final int TIMING_STEPS = 100;

  private static final List<String> INTERVALS =
      List.of("DCDfreq", "velDCDfreq", "XSTfreq", "restartFreq");

  private final Config config;
  private final InputFiles files;
  private final Path folder;
  private final Consumer<String> warnings;
  private final Optional<String> name;
  private final boolean onlyEvaluates;

  OutputReader(Config config, Request request, InputFiles files, Consumer<String> warnings) {
    this.config = config;
    this.files = files;
    this.folder = Objects.requireNonNullElse(request.outputFolder(), files.folder());
    this.warnings = warnings;
    this.onlyEvaluates = request.lastStep().equals(OptionalInt.of(0));
    this.name =
        config
            .find("outputName")
            .map(given -> given.path().toString())
            .filter(given -> !onlyEvaluates);
    if (request.outputFolder() != null && name.isEmpty() && !onlyEvaluates) {
      warnings.accept("--output-dir has no effect, because the configuration has no outputName");
    }
  }

  OutputSettings settings(List<String> pdbRecords, Cell cell, List<Stage> stages) {
    int energiesEvery = config.integer("outputEnergies", 1, 1);
    int timingEvery =
        config.integer("outputTiming", 0, energiesEvery * (1 + (TIMING_STEPS - 1) / energiesEvery));
    boolean asksForFiles =
        INTERVALS.stream().anyMatch(keyword -> config.integer(keyword, 0, 0) > 0)
            || stages.stream().anyMatch(Stage.Output.class::isInstance);
    if (name.isEmpty() && asksForFiles && !onlyEvaluates) {
      warnings.accept("no files are written, because the configuration has no outputName");
    }
    return new OutputSettings(
        energiesEvery, timingEvery, name.map(base -> files(base, pdbRecords, cell)).orElse(null));
  }

  /** The stages with the final output, or with no output at all if there is no name for it. */
  List<Stage> withOutputs(List<Stage> stages) {
    return name.map(base -> Stream.concat(stages.stream(), Stream.of(new Stage.Output(base))))
        .orElseGet(() -> stages.stream().filter(stage -> !(stage instanceof Stage.Output)))
        .toList();
  }

  private FileSettings files(String base, List<String> pdbRecords, Cell cell) {
    boolean keepsRestarts = config.isOn("restartSave");
    Set<Path> taken = new HashSet<>();
    files.opened().forEach(input -> taken.add(FileSettings.identity(input)));
    return new FileSettings(
        folder,
        trajectory("DCD", base + ".dcd", taken),
        trajectory("velDCD", base + ".veldcd", taken),
        trajectory("XST", base + ".xst", taken),
        series("restartName", "restartFreq", keepsRestarts ? base : base + ".restart"),
        config.flag("DCDUnitCell", true) && cell.volume() > 0,
        keepsRestarts,
        config.flag("binaryRestart", true),
        config.flag("binaryOutput", true),
        new Wrapping.Rule(
            config.isOn("wrapAll"), config.isOn("wrapWater"), config.isOn("wrapNearest")),
        pdbRecords,
        files.opened());
  }

  private FileSettings.Series trajectory(String kind, String otherwise, Set<Path> taken) {
    FileSettings.Series series = series(kind + "file", kind + "freq", otherwise);
    if (series.every() > 0 && !taken.add(FileSettings.identity(series.path()))) {
      throw config
          .find(kind + "file")
          .orElse(config.required("outputName"))
          .refuse("would write to " + series.path() + ", which the job already uses");
    }
    return series;
  }

  private FileSettings.Series series(String nameKeyword, String intervalKeyword, String otherwise) {
    Path path = config.find(nameKeyword).map(Setting::path).orElse(Path.of(otherwise));
    return new FileSettings.Series(folder.resolve(path), config.integer(intervalKeyword, 0, 0));
  }
}
