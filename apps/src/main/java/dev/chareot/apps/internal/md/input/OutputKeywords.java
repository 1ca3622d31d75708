package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConfigSetting;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.output.FileSettings;
import dev.chareot.apps.internal.md.output.MoleculeWrapper;
import dev.chareot.apps.internal.md.output.OutputSettings;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.ScriptStage;
import java.nio.file.Files;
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
final class OutputKeywords {
  /**
   * By default, timing is printed at the first multiple of the energy interval that is at least
   * this many steps.
   */
  private static final int TIMING_STEPS = 100;

  private static final List<String> INTERVALS =
      List.of("DCDfreq", "velDCDfreq", "XSTfreq", "restartFreq");

  private final NamdConfig config;
  private final InputFiles files;
  private final Path folder;
  private final Consumer<String> warnings;
  private final Optional<String> name;
  private final boolean hasOutputFolder;
  private final boolean onlyEvaluates;

  OutputKeywords(
      NamdConfig config, JobOverrides jobOverrides, InputFiles files, Consumer<String> warnings) {
    this.config = config;
    this.files = files;
    this.folder = Objects.requireNonNullElse(jobOverrides.outputFolder(), files.folder());
    this.warnings = warnings;
    this.hasOutputFolder = jobOverrides.outputFolder() != null;
    this.onlyEvaluates = jobOverrides.lastStep().equals(OptionalInt.of(0));
    this.name =
        config
            .find("outputName")
            .map(ConfigSetting::path)
            .filter(given -> !onlyEvaluates)
            .map(given -> writable(given).toString());
    if (hasOutputFolder && name.isEmpty() && !onlyEvaluates) {
      warnings.accept("--output-dir has no effect, because the configuration has no outputName");
    }
  }

  OutputSettings settings(List<String> pdbRecords, PeriodicCell cell, List<ScriptStage> stages) {
    int energiesEvery = config.integer("outputEnergies", 1);
    int timingEvery =
        config.integer("outputTiming", energiesEvery * (1 + (TIMING_STEPS - 1) / energiesEvery));
    boolean asksForFiles =
        INTERVALS.stream().anyMatch(keyword -> config.integer(keyword, 0) > 0)
            || stages.stream().anyMatch(ScriptStage.Output.class::isInstance);
    if (name.isEmpty() && asksForFiles && !onlyEvaluates) {
      warnings.accept("no files are written, because the configuration has no outputName");
    }
    if (config.isOn("IMDon")) {
      warnings.accept("IMDon has no effect: no viewer can connect to the run");
    }
    return new OutputSettings(
        energiesEvery, timingEvery, name.map(base -> files(base, pdbRecords, cell)).orElse(null));
  }

  /**
   * Appends the final output stage. If the job has no {@code outputName}, this removes all output
   * stages instead.
   */
  List<ScriptStage> withOutputs(List<ScriptStage> stages) {
    return name.map(
            base ->
                Stream.concat(
                    stages.stream().map(this::writable), Stream.of(new ScriptStage.Output(base))))
        .orElseGet(() -> stages.stream().filter(stage -> !(stage instanceof ScriptStage.Output)))
        .toList();
  }

  private ScriptStage writable(ScriptStage stage) {
    return stage instanceof ScriptStage.Output output
        ? new ScriptStage.Output(writable(Path.of(output.name())).toString())
        : stage;
  }

  private FileSettings files(String base, List<String> pdbRecords, PeriodicCell cell) {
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
        new MoleculeWrapper.Rule(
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
    Path path = config.find(nameKeyword).map(ConfigSetting::path).orElse(Path.of(otherwise));
    int every = config.integer(intervalKeyword, 0);
    return new FileSettings.Series(folder.resolve(every > 0 ? writable(path) : path), every);
  }

  /**
   * Published jobs name folders of their author's machine. If such a folder cannot be written here,
   * the file goes to the output folder that the command line gives.
   */
  private Path writable(Path path) {
    if (!hasOutputFolder || !path.isAbsolute() || path.getParent() == null) {
      return path;
    }
    Path existing = path.getParent();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (Files.isDirectory(existing) && Files.isWritable(existing)) {
      return path;
    }
    warnings.accept(path + " cannot be written, so its files go to " + folder);
    return path.getFileName();
  }
}
