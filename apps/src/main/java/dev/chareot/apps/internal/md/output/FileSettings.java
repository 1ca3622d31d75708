package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.OutputChanges;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.runtime.FileSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The output files of a job, and their intervals and formats.
 *
 * @param folder where the names of output stages start
 * @param restarts its path lacks the extensions
 * @param keepsRestarts whether each set of restart files has its step in its name
 * @param pdbRecords each atom's line in the PDB file that was read, before any replication
 * @param inputs the files that the job has read
 */
public record FileSettings(
    Path folder,
    Series positions,
    Series velocities,
    Series cells,
    Series restarts,
    boolean dcdHasCell,
    boolean keepsRestarts,
    boolean binaryRestarts,
    boolean binaryOutput,
    MoleculeWrapper.Rule wrapping,
    List<String> pdbRecords,
    List<Path> inputs) {

  private static final List<String> STATE_EXTENSIONS = List.of(".coor", ".vel", ".xsc");

  /** Matches the step number in the name of a restart file that is kept. */
  private static final Pattern KEPT_STEP = Pattern.compile("\\.\\d+(?=\\.\\w+$)");

  /** A file that is written at intervals; never, if {@code every} is 0. */
  public record Series(Path path, int every) {
    boolean due(int step) {
      return every > 0 && step % every == 0;
    }
  }

  /** These settings, as a script has changed them. */
  FileSettings with(OutputChanges changes) {
    int positionsEvery = Objects.requireNonNullElse(changes.positionsEvery(), positions.every);
    String restartName = changes.restartName();
    return new FileSettings(
        folder,
        new Series(pathOf(changes.positionsFile(), positions), positionsEvery),
        new Series(pathOf(changes.velocitiesFile(), velocities), velocities.every),
        cells,
        restartName == null ? restarts : new Series(folder.resolve(restartName), restarts.every),
        dcdHasCell,
        keepsRestarts,
        binaryRestarts,
        binaryOutput,
        wrapping,
        pdbRecords,
        inputs);
  }

  private Path pathOf(OutputChanges.@Nullable NewFile file, Series otherwise) {
    return file == null ? otherwise.path : folder.resolve(file.name());
  }

  /** The settings that hold in some stages, or these if none of them takes steps. */
  public List<FileSettings> ofStages(List<ScriptStage> stages) {
    List<FileSettings> all =
        stages.stream()
            .flatMap(stage -> ScriptStage.conditionsOf(stage).stream())
            .map(StageConditions::output)
            .distinct()
            .map(this::with)
            .toList();
    return all.isEmpty() ? List.of(this) : all;
  }

  /** The files that will grow by a frame at a time. */
  private List<Path> trajectories(List<ScriptStage> stages) {
    return ofStages(stages).stream()
        .flatMap(stage -> Stream.of(stage.positions, stage.velocities, stage.cells))
        .filter(series -> series.every > 0)
        .map(Series::path)
        .distinct()
        .toList();
  }

  /** The files of the restarts, without any step in their names. */
  private List<Path> restartFiles(List<ScriptStage> stages) {
    return ofStages(stages).stream()
        .filter(stage -> stage.restarts.every > 0)
        .flatMap(stage -> stateFiles(stage.restarts.path).stream())
        .toList();
  }

  static List<Path> stateFiles(Path base) {
    return STATE_EXTENSIONS.stream().map(extension -> Path.of(base + extension)).toList();
  }

  /** The files of the restarts, without any step in their names, and of the output stages. */
  public Set<Path> states(List<ScriptStage> stages) {
    Set<Path> states = new LinkedHashSet<>(restartFiles(stages));
    outputFiles(stages).forEach(states::add);
    return states;
  }

  private Stream<Path> outputFiles(List<ScriptStage> stages) {
    return stages.stream()
        .flatMap(
            stage ->
                stage instanceof ScriptStage.Output output
                    ? stateFiles(folder.resolve(output.name())).stream()
                    : Stream.empty());
  }

  /** The trajectories and the {@link #states}. */
  public List<Path> outputs(List<ScriptStage> stages) {
    return Stream.concat(trajectories(stages).stream(), states(stages).stream()).toList();
  }

  /** The {@link #outputs}, with {@code STEP} in the names that will have a step's number. */
  public List<Path> shownOutputs(List<ScriptStage> stages) {
    Stream<Path> restarting =
        restartFiles(stages).stream()
            .map(
                file ->
                    keepsRestarts
                        ? Path.of(file.toString().replaceFirst("\\.\\w+$", ".STEP$0"))
                        : file);
    return Stream.of(trajectories(stages).stream(), restarting, outputFiles(stages))
        .flatMap(files -> files)
        .toList();
  }

  /** Whether a job with these stages may write to a path. */
  public boolean writes(Path path, List<ScriptStage> stages) {
    Path unnumbered = Path.of(KEPT_STEP.matcher(path.toString()).replaceFirst(""));
    return isAmong(path, trajectories(stages))
        || isAmong(Path.of(path.toString().replaceFirst("\\.old$", "")), states(stages))
        || (keepsRestarts && isAmong(unnumbered, restartFiles(stages)));
  }

  /** Whether a path leads to one of the given files, which need not exist yet. */
  public static boolean isAmong(Path path, Collection<Path> files) {
    FileSet set = new FileSet();
    files.forEach(set::add);
    return set.contains(path);
  }

  /** The form in which paths are compared: absolute, and with the links in it followed. */
  public static Path identity(Path path) {
    Path absolute = path.toAbsolutePath();
    try {
      return absolute.toRealPath();
    } catch (IOException missing) {
      Path folder = absolute.getParent();
      return folder == null
          ? absolute
          : identity(folder).resolve(absolute.getFileName()).normalize();
    }
  }
}
