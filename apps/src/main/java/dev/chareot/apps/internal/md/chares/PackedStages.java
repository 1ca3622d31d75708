package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.runtime.ReadOnly;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Stages on their way to the other JVMs. Their thermostats' arrays go as read-only values, since a
 * script may ask for thousands of stages that all have the same.
 *
 * @param bare the stages, with those arrays emptied
 * @param arrays in the order in which the stages have them
 */
record PackedStages(List<ScriptStage> bare, List<ReadOnly<double[]>> arrays) {
  static PackedStages of(List<ScriptStage> stages, Function<double[], ReadOnly<double[]>> share) {
    List<ReadOnly<double[]>> arrays = new ArrayList<>();
    UnaryOperator<double[]> takeOut =
        array -> {
          arrays.add(share.apply(array));
          return new double[0];
        };
    return new PackedStages(stages.stream().map(stage -> map(stage, takeOut)).toList(), arrays);
  }

  List<ScriptStage> unpack() {
    Iterator<ReadOnly<double[]>> next = arrays.iterator();
    return bare.stream().map(stage -> map(stage, empty -> next.next().get())).toList();
  }

  private static ScriptStage map(ScriptStage stage, UnaryOperator<double[]> mapping) {
    UnaryOperator<StageConditions> change = old -> old.with(old.thermostat().mapArrays(mapping));
    if (stage instanceof ScriptStage.Run run) {
      return new ScriptStage.Run(run.steps(), change.apply(run.conditions()));
    }
    if (stage instanceof ScriptStage.Minimize minimize) {
      return new ScriptStage.Minimize(minimize.steps(), change.apply(minimize.conditions()));
    }
    return stage instanceof ScriptStage.Pause pause
        ? new ScriptStage.Pause(change.apply(pause.conditions()))
        : stage;
  }
}
