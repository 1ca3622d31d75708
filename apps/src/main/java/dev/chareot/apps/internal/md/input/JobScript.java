package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConfigScript;
import dev.chareot.apps.internal.md.input.config.StagePlanner;
import dev.chareot.apps.internal.md.input.tcl.ScriptAccess;
import dev.chareot.apps.internal.md.input.tcl.ScriptOutline;
import dev.chareot.apps.internal.md.input.tcl.ScriptRun;
import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.apps.internal.md.system.RunningScript;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A job's script, read as far as it goes. An error that ends it is one of the job's blockers. */
final class JobScript {
  private final Deque<ConfigScript> passes = new ArrayDeque<>();
  private final ConfigScript commands;
  private @Nullable ScriptRun<ConfigScript> run;

  JobScript(TextFile file, InputFiles files, JobOverrides jobOverrides) {
    ScriptAccess access =
        new ScriptAccess(
            files.folder(),
            Objects.requireNonNullElse(jobOverrides.outputFolder(), files.folder()),
            jobOverrides.allowsExec(),
            jobOverrides.repetition(),
            Objects.hash(jobOverrides.defaultSeed(), jobOverrides.keywords()));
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
    if (jobOverrides.repetition() == ScriptAccess.Repetition.CHECK) {
      outline().lastSkippedAction().ifPresent(this::noteSkipped);
    }
  }

  /** Says what a check cannot know, if it leaves out the effects before the first stage. */
  private void noteSkipped(InputLine action) {
    String skipped = "the check leaves out " + InputLine.quote(action.text());
    if (outline().needsEarlyEffects()) {
      commands.stopAt(
          action.refuse(
              "%s, and so cannot tell whether the job would run, since it then stops at %s; to let it write, give --allow-exec"
                  .formatted(skipped, outline().interruption().orElseThrow())));
    } else {
      commands
          .blockers()
          .suspect(
              "%s: %s, which may be the cause; --steps 0 does that, and evaluates only the first step"
                  .formatted(action.place(), skipped));
    }
  }

  /** The script's keywords and stages. */
  ConfigScript commands() {
    return commands;
  }

  ScriptOutline outline() {
    return run == null ? new ScriptOutline() : run.outline();
  }

  /**
   * What the script prints after each number of runs and minimisations. Call it once the known
   * stages have been planned; the lines of later ones come from the script as it goes on.
   */
  IntFunction<List<String>> printed(StagePlanner planner) {
    int known = planner.runsGiven();
    ConfigScript later =
        run == null || outline().firstDependent().isEmpty() ? commands : run.liveHandler();
    return runs ->
        planner.isCutShort() && runs >= planner.runsGiven()
            ? List.of()
            : (runs < known ? commands : later).printedAfter(runs);
  }

  /** The rest of the script, once its known stages have been planned; see {@link LiveScript}. */
  RunningScript rest(StagePlanner planner, Consumer<List<ScriptStage>> check) {
    return run == null ? RunningScript.NONE : new LiveScript(run, planner, check);
  }

  /** Ends a script whose stages will not be run. */
  void close() {
    if (run != null) {
      run.close();
    }
  }
}
