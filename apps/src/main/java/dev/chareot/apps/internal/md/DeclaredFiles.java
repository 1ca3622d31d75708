package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.md.input.LoadedJob;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.FileSet;
import dev.chareot.runtime.Job;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the runtime which files a job reads and writes, before it writes any. */
final class DeclaredFiles {
  private DeclaredFiles() {}

  /**
   * Declares the files. A job may start from state files that it later replaces, and that are then
   * kept as backups. Those count as outputs, because they change and a restart takes its state from
   * the checkpoint.
   */
  static void declare(Job job, LoadedJob loaded, @Nullable Path forces) {
    loaded.inputs().forEach(job::input);
    loaded.startState().stream().filter(file -> !loaded.writes(file)).forEach(job::input);
    FileSet outputs = new FileSet();
    Stream.concat(loaded.outputs().stream(), loaded.startState().stream().filter(loaded::writes))
        .filter(outputs::add)
        .forEach(job::output);
    if (forces != null) {
      if (loaded.writes(forces)) {
        throw new BadInputException("--forces " + forces + " is one of the job's own outputs");
      }
      ForcesFile.requireReplaceable(job.output(forces));
    }
  }
}
