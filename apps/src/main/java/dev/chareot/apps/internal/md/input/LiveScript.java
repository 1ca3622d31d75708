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
  private final List<ScriptStage> finalOutput;
  private final Consumer<List<ScriptStage>> check;
  private final Consumer<String> printer;
  private int printed;
  private @Nullable BadInputException failure;

  /**
   * Takes over a script whose known stages have been planned.
   *
   * @param finalOutput empty if the job writes no files
   * @param check refuses stages that do not suit the job
   * @param printer shows what a script that needs results prints
   */
  LiveScript(
      ScriptRun<ConfigScript> script,
      StagePlanner planner,
      List<ScriptStage> finalOutput,
      Consumer<List<ScriptStage>> check,
      Consumer<String> printer) {
    this.script = script;
    this.planner = planner;
    this.finalOutput = finalOutput;
    this.check = check;
    this.printer = printer;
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
      return ask(CallbackValues.of(StepEnergies.of(measurement), cell));
    } catch (BadInputException e) {
      failure = e;
      return finalOutput;
    } finally {
      List<String> lines = script.liveHandler().printedLate();
      lines.subList(printed, lines.size()).forEach(printer);
      printed = lines.size();
    }
  }

  private List<ScriptStage> ask(CallbackValues values) {
    while (!planner.isCutShort()) {
      if (!script.resume(planner.stagesTaken(), values)) {
        return Stream.concat(planner.remainder(script.liveHandler()).stream(), finalOutput.stream())
            .toList();
      }
      List<ScriptStage> next = planner.next(script.liveHandler());
      if (!next.isEmpty()
          && !(next.get(0) instanceof ScriptStage.Output && finalOutput.isEmpty())) {
        check.accept(next);
        return next;
      }
    }
    return finalOutput;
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
