package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConfigScript;
import dev.chareot.apps.internal.md.input.config.StagePlanner;
import dev.chareot.apps.internal.md.input.tcl.CallbackValues;
import dev.chareot.apps.internal.md.input.tcl.ScriptRun;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.RunningScript;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StepMeasurement;
import dev.chareot.runtime.BadInputException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets Tcl go on between the stages of a job, and plans the stages that it then asks for. */
final class LiveScript implements RunningScript {
  private final ScriptRun<ConfigScript> script;
  private final StagePlanner planner;
  private final boolean writesFiles;
  private final Consumer<List<ScriptStage>> check;

  private @Nullable BadInputException failure;

  /**
   * Takes over a script whose known stages have been planned.
   *
   * @param check refuses stages that do not suit the job
   */
  LiveScript(
      ScriptRun<ConfigScript> script, StagePlanner planner, Consumer<List<ScriptStage>> check) {
    this.script = script;
    this.planner = planner;
    this.writesFiles = !planner.finalOutput().isEmpty();
    this.check = check;
  }

  @Override
  public void resume(ScriptStage.Resume stage) {
    try {
      script.resume(stage.stagesDone());
    } catch (BadInputException e) {
      if (stage.stagesDone() < planner.stagesTaken()) {
        throw e;
      }
      failure = e;
    }
  }

  @Override
  public List<ScriptStage> next(StepMeasurement measurement, PeriodicCell cell) {
    try {
      return ask(CallbackValues.of(planner.numberedStep(), StepEnergies.of(measurement), cell));
    } catch (BadInputException e) {
      failure = e;
      return planner.finalOutput();
    }
  }

  private List<ScriptStage> ask(CallbackValues values) {
    while (!planner.isCutShort()) {
      if (!script.resume(planner.stagesTaken(), values)) {
        List<ScriptStage> rest = planner.remainder(script.liveHandler());
        return Stream.concat(rest.stream(), planner.finalOutput().stream()).toList();
      }
      List<ScriptStage> next = planner.next(script.liveHandler());
      if (!next.isEmpty() && (writesFiles || !(next.get(0) instanceof ScriptStage.Output))) {
        check.accept(next);
        return next;
      }
    }
    return planner.finalOutput();
  }

  @Override
  public void finish() {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public void close() {
    script.close();
  }
}
