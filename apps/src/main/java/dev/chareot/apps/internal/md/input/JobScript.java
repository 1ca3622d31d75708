package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConfigScript;
import dev.chareot.apps.internal.md.input.tcl.ScriptAccess;
import dev.chareot.apps.internal.md.input.tcl.ScriptRun;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A job's script, read as far as it goes. An error that ends it is one of the job's blockers. */
final class JobScript {
  private final Consumer<String> warnings;
  private final Deque<ConfigScript> passes = new ArrayDeque<>();
  private final ConfigScript commands;
  private @Nullable ScriptRun<ConfigScript> run;

  JobScript(TextFile file, InputFiles files, JobOverrides jobOverrides, Consumer<String> warnings) {
    this.warnings = warnings;
    ScriptAccess access =
        new ScriptAccess(
            files.folder(),
            Objects.requireNonNullElse(jobOverrides.outputFolder(), files.folder()),
            jobOverrides.allowsExec(),
            jobOverrides.restarted());
    try {
      run =
          new ScriptRun<>(
              file,
              access,
              () -> {
                passes.add(new ConfigScript(files::text, jobOverrides.keywords()));
                return passes.getLast();
              });
    } catch (BadInputException error) {
      passes.getLast().stopAt(error);
    }
    this.commands = passes.getLast();
    commands.printedEarly().forEach(warnings);
    if (!hasEnding()) {
      commands.printedLate().forEach(warnings);
    }
  }

  /** The script's keywords and stages. */
  ConfigScript commands() {
    return commands;
  }

  boolean hasEnding() {
    return run != null && run.hasEnding();
  }

  void requireIndependentStages(Predicate<Path> isOutput) {
    if (run != null) {
      run.requireIndependentStages(isOutput);
    }
  }

  /** Does what the script has left to do once the stages have run. */
  void finish() {
    Objects.requireNonNull(run).finish().printedLate().forEach(warnings);
  }
}
