package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.runtime.FileSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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

  /** The series that are switched on. */
  List<Series> series() {
    return Stream.of(positions, velocities, cells, restarts)
        .filter(series -> series.every > 0)
        .toList();
  }

  /** The files that will grow by a frame at a time. */
  List<Path> trajectories() {
    return Stream.of(positions, velocities, cells)
        .filter(series -> series.every > 0)
        .map(Series::path)
        .toList();
  }

  static List<Path> stateFiles(Path base) {
    return STATE_EXTENSIONS.stream().map(extension -> Path.of(base + extension)).toList();
  }

  /** The files of the restarts, without any step in their names, and of the output stages. */
  Set<Path> states(List<ScriptStage> stages) {
    Set<Path> states = new LinkedHashSet<>();
    if (restarts.every > 0) {
      states.addAll(stateFiles(restarts.path));
    }
    for (ScriptStage stage : stages) {
      if (stage instanceof ScriptStage.Output output) {
        states.addAll(stateFiles(folder.resolve(output.name())));
      }
    }
    return states;
  }

  /** The trajectories and the {@link #states}. */
  public List<Path> outputs(List<ScriptStage> stages) {
    return Stream.concat(trajectories().stream(), states(stages).stream()).toList();
  }

  /** Whether a job with these stages may write to a path. */
  public boolean writes(Path path, List<ScriptStage> stages) {
    Path unnumbered = Path.of(KEPT_STEP.matcher(path.toString()).replaceFirst(""));
    return isAmong(path, trajectories())
        || isAmong(Path.of(path.toString().replaceFirst("\\.old$", "")), states(stages))
        || (keepsRestarts && restarts.every > 0 && isAmong(unnumbered, stateFiles(restarts.path)));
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
