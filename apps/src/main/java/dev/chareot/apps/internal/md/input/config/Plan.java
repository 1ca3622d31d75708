package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.system.Conditions;
import dev.chareot.apps.internal.md.system.Stage;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Turns a script's commands into stages. */
public final class Plan {
  private final Config initial;
  private final Function<Config, Conditions> conditions;
  private final List<Stage> stages = new ArrayList<>();
  private int step;

  private Plan(Config config, Function<Config, Conditions> conditions) {
    this.initial = config;
    this.conditions = conditions;
    this.step = RunSettings.firstStep(config);
  }

  /**
   * The stages of a configuration.
   *
   * @param lastStep if present, the script is cut short there, or its last run is made longer
   * @param conditions reads the conditions from the settings that hold at a stage
   */
  public static List<Stage> of(
      Config config,
      OptionalInt lastStep,
      Function<Config, Conditions> conditions,
      Consumer<String> warnings) {
    Plan plan = new Plan(config, conditions);
    Config current = config;
    for (Setting command : config.sequel()) {
      if (Script.STAGES.contains(command.key())) {
        plan.add(command, current);
      } else {
        current = plan.changed(current, command);
      }
    }
    boolean scripted = plan.stages.stream().anyMatch(Plan::evaluates);
    if (!scripted) {
      plan.stages.add(plan.advance(config.isOn("minimization"), 0, current));
    }
    if (lastStep.isPresent()) {
      return plan.endingAt(lastStep.getAsInt(), warnings);
    }
    if (!scripted || (config.isOverridden("numsteps") && config.find("numsteps").isPresent())) {
      return plan.endingAt(current.integer("numsteps", 0, 0), warnings);
    }
    return List.copyOf(plan.stages);
  }

  private void add(Setting command, Config current) {
    switch (command.key()) {
      case Script.REINITVELS -> stages.add(new Stage.ReinitVelocities(command.notNegative()));
      case Script.OUTPUT -> stages.add(new Stage.Output(command.path().toString()));
      default -> {
        boolean minimizes = command.key().equals(Script.MINIMIZE);
        if (!minimizes && current.isOn("minimization")) {
          throw command.refuse("cannot follow 'minimization on'; use 'minimize' in its place");
        }
        String count = command.value().replaceFirst("^norepeat ", "");
        int steps = command.line().integer(count, command.keyword(), 0, Integer.MAX_VALUE - step);
        stages.add(advance(minimizes, steps, current));
        step += steps;
      }
    }
  }

  private Stage advance(boolean minimizes, int steps, Config current) {
    SupportCheck.apply(current);
    Conditions now = conditions.apply(current);
    return minimizes ? new Stage.Minimize(steps, now) : new Stage.Run(steps, now);
  }

  private Config changed(Config current, Setting change) {
    Keyword keyword = Keywords.requireKnown(change.keyword(), change.line());
    boolean same =
        current.find(change.key()).filter(old -> old.value().equals(change.value())).isPresent();
    if (same || initial.isOverridden(change.key())) {
      return current;
    }
    return switch (keyword.treatment()) {
      // The next stage refuses an unsupported keyword, unless it asks for nothing.
      case CHANGEABLE, UNSUPPORTED -> current.with(change);
      case IGNORED -> current;
      case SUPPORTED ->
          throw change.refuse(
              "cannot be set after '" + initial.sequel().get(0).keyword() + "'; move it above");
    };
  }

  private List<Stage> endingAt(int last, Consumer<String> warnings) {
    int first = RunSettings.firstStep(initial);
    if (last < 0) {
      throw new BadInputException("--steps must not be negative, but is " + last);
    }
    if (last > 0 && last < first) {
      warnings.accept(
          "no steps are taken: the last step, " + last + ", is before firsttimestep " + first);
    }
    int left = Math.max(0, last - first);
    int lastRun =
        IntStream.range(0, stages.size())
            .filter(at -> evaluates(stages.get(at)))
            .max()
            .orElseThrow();
    List<Stage> kept = new ArrayList<>();
    for (int at = 0; at < stages.size(); at++) {
      Stage stage = stages.get(at);
      int steps = at == lastRun ? left : Math.min(left, stage.steps());
      kept.add(resized(stage, steps));
      left -= steps;
      if (left == 0 && evaluates(stage) && (at < lastRun || steps < stage.steps())) {
        break;
      }
    }
    return List.copyOf(kept);
  }

  private static boolean evaluates(Stage stage) {
    return stage instanceof Stage.Run || stage instanceof Stage.Minimize;
  }

  private static Stage resized(Stage stage, int steps) {
    if (stage instanceof Stage.Run run) {
      return new Stage.Run(steps, run.conditions());
    }
    if (stage instanceof Stage.Minimize minimize) {
      return new Stage.Minimize(steps, minimize.conditions());
    }
    return stage;
  }
}
