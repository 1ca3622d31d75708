package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.builtin.BuiltInJob;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.runtime.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * The entry point for loading a job. Every bad input is refused with a {@link BadInputException}.
 */
public final class SimulationLoader {
  private SimulationLoader() {}

  /** Loads a NAMD configuration and the files it names. */
  public static LoadedJob load(Path config, JobOverrides jobOverrides, Consumer<String> warnings) {
    InputFiles files = new InputFiles(config.resolveSibling(""), Map.of());
    return new JobAssembler(
            files.text(config, "the configuration file"), files, jobOverrides, warnings)
        .assemble();
  }

  /**
   * Loads one copy of a system, for a caller that writes no files. {@link JobOverrides} describes
   * the parameters.
   */
  public static Simulation load(
      Path config,
      List<String> keywords,
      OptionalInt lastStep,
      long defaultSeed,
      Consumer<String> warnings) {
    return load(
            config,
            new JobOverrides(keywords, lastStep, defaultSeed, SystemReplication.NONE, null),
            warnings)
        .simulation();
  }

  /** Loads the built-in system. Other paths start at the working folder. */
  public static LoadedJob builtIn(JobOverrides jobOverrides, Consumer<String> warnings) {
    InputFiles files = new InputFiles(Path.of(""), BuiltInJob.files());
    return new JobAssembler(
            TextFile.of("the built-in job", BuiltInJob.CONFIG), files, jobOverrides, warnings)
        .assemble();
  }

  /** Loads one copy of the built-in system, for a caller that writes no files. */
  public static Simulation builtIn(
      List<String> keywords, OptionalInt lastStep, long defaultSeed, Consumer<String> warnings) {
    return builtIn(
            new JobOverrides(keywords, lastStep, defaultSeed, SystemReplication.NONE, null),
            warnings)
        .simulation();
  }
}
