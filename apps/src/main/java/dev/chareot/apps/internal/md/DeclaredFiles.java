package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.md.input.Setup;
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
   * A job may continue from the state files that it goes on to replace, which are then kept as
   * backups. Those count as outputs: they change, and a restart takes its state from the
   * checkpoint.
   */
  static void declare(Job job, Setup setup, @Nullable Path forces) {
    setup.inputs().forEach(job::input);
    setup.startState().stream().filter(file -> !setup.writes(file)).forEach(job::input);
    FileSet outputs = new FileSet();
    Stream.concat(setup.outputs().stream(), setup.startState().stream().filter(setup::writes))
        .filter(outputs::add)
        .forEach(job::output);
    if (forces != null) {
      if (setup.writes(forces)) {
        throw new BadInputException("--forces " + forces + " is one of the job's own outputs");
      }
      ForcesFile.requireReplaceable(job.output(forces));
    }
  }
}
