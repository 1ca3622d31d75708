package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConfigSetting;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.output.FileSettings;
import dev.chareot.apps.internal.md.output.LogSettings;
import dev.chareot.apps.internal.md.output.MoleculeWrapper;
import dev.chareot.apps.internal.md.output.OutputSettings;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.ScriptStage;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntFunction;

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
  private final OutputPlaces places;
  private final boolean onlyEvaluates;

  OutputKeywords(
      NamdConfig config,
      JobOverrides jobOverrides,
      InputFiles files,
      OutputPlaces places,
      Consumer<String> warnings) {
    this.config = config;
    this.files = files;
    this.folder = Objects.requireNonNullElse(jobOverrides.outputFolder(), files.folder());
    this.warnings = warnings;
    this.places = places;
    this.onlyEvaluates = jobOverrides.lastStep().equals(OptionalInt.of(0));
    this.name =
        config
            .find("outputName")
            .map(ConfigSetting::path)
            .filter(given -> !onlyEvaluates)
            .map(given -> places.apply(given).toString());
    if (jobOverrides.outputFolder() != null && name.isEmpty() && !onlyEvaluates) {
      warnings.accept("--output-dir has no effect, because the configuration has no outputName");
    }
  }

  /** Reads the settings, and lists each file that the stages could not write. */
  OutputSettings settings(
      List<String> pdbRecords,
      PeriodicCell cell,
      List<ScriptStage> stages,
      IntFunction<List<String>> scriptLines) {
    FileSettings fileSettings = name.map(base -> files(base, pdbRecords, cell)).orElse(null);
    if (fileSettings != null) {
      List<ScriptStage> known =
          stages.isEmpty() ? List.of(new ScriptStage.Output(name.orElseThrow())) : stages;
      new OutputCheck(config, fileSettings).apply(known);
    } else if (asksForFiles(stages) && !onlyEvaluates) {
      warnings.accept("no files are written, because the configuration has no outputName");
    }
    if (config.isOn("IMDon")) {
      warnings.accept("IMDon has no effect: no viewer can connect to the run");
    }
    int energiesEvery = config.integer("outputEnergies", 1);
    return new OutputSettings(
        new LogSettings(
            energiesEvery,
            config.integer("outputEnergiesPrecision", LogSettings.DEFAULT_DECIMALS),
            config.integer(
                "outputTiming", energiesEvery * (1 + (TIMING_STEPS - 1) / energiesEvery)),
            config.flag("outputPerformance", true),
            config.isOn("nsPerDay"),
            scriptLines),
        fileSettings);
  }

  private boolean asksForFiles(List<ScriptStage> stages) {
    return INTERVALS.stream().anyMatch(keyword -> config.integer(keyword, 0) > 0)
        || !config.changes("DCDfreq").isEmpty()
        || stages.stream().anyMatch(ScriptStage.Output.class::isInstance);
  }

  /** Removes the output stages from a job that writes no files. */
  List<ScriptStage> withoutIdleOutputs(List<ScriptStage> stages) {
    return stages.stream()
        .filter(stage -> name.isPresent() || !(stage instanceof ScriptStage.Output))
        .toList();
  }

  private FileSettings files(String base, List<String> pdbRecords, PeriodicCell cell) {
    boolean keepsRestarts = config.isOn("restartSave");
    return new FileSettings(
        folder,
        series("DCDfile", "DCDfreq", base + ".dcd"),
        series("velDCDfile", "velDCDfreq", base + ".veldcd"),
        series("XSTfile", "XSTfreq", base + ".xst"),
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

  private FileSettings.Series series(String nameKeyword, String intervalKeyword, String otherwise) {
    Path path = config.find(nameKeyword).map(ConfigSetting::path).orElse(Path.of(otherwise));
    int every = config.integer(intervalKeyword, 0);
    return new FileSettings.Series(folder.resolve(every > 0 ? places.apply(path) : path), every);
  }
}
