package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.Blockers;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Turns a script's commands into stages. */
public final class StagePlanner {
  private final NamdConfig initial;
  private final KeywordCheck check;
  private final Function<NamdConfig, StageConditions> conditions;
  private final List<ScriptStage> stages = new ArrayList<>();
  private int step;
  private boolean failed;

  private StagePlanner(
      NamdConfig config, KeywordCheck check, Function<NamdConfig, StageConditions> conditions) {
    this.initial = config;
    this.check = check;
    this.conditions = conditions;
    this.step = config.blockers().attempt(() -> RunKeywords.firstStep(config)).orElse(0);
  }

  /**
   * The stages of a configuration. Each is checked, whether or not the earlier ones are sound.
   *
   * @param lastStep if present, the script is cut short there, or its last run is made longer
   * @param conditions reads the conditions from the settings that hold at a stage
   */
  public static List<ScriptStage> of(
      NamdConfig config,
      KeywordCheck check,
      OptionalInt lastStep,
      Function<NamdConfig, StageConditions> conditions,
      Consumer<String> warnings) {
    StagePlanner plan = new StagePlanner(config, check, conditions);
    NamdConfig current = config;
    for (ConfigSetting command : config.stageCommands()) {
      if (ConfigScript.STAGES.contains(command.key())) {
        NamdConfig now = current;
        plan.failed |= !config.blockers().check(() -> plan.add(command, now));
      } else {
        current = plan.changed(current, command);
      }
    }
    if (plan.failed) {
      throw new Blockers.Skipped();
    }
    boolean scripted = plan.stages.stream().anyMatch(StagePlanner::evaluates);
    if (!scripted) {
      check.apply(current);
      plan.stages.add(plan.advance(config.isOn("minimization"), 0, current));
    }
    if (lastStep.isPresent()) {
      return plan.endingAt(lastStep.getAsInt(), warnings);
    }
    if (!scripted || (config.isOverridden("numsteps") && config.find("numsteps").isPresent())) {
      return plan.endingAt(current.integer("numsteps", 0), warnings);
    }
    return List.copyOf(plan.stages);
  }

  private void add(ConfigSetting command, NamdConfig current) {
    if (command.value().isEmpty()) {
      throw command.refuse("needs a value");
    }
    switch (command.key()) {
      case ConfigScript.REINITVELS ->
          stages.add(new ScriptStage.ReinitVelocities(command.notNegative()));
      case ConfigScript.OUTPUT -> stages.add(new ScriptStage.Output(command.path().toString()));
      default -> {
        check.apply(current);
        String count = command.value().replaceFirst("^norepeat ", "");
        int steps = command.line().integer(count, command.keyword(), 0, Integer.MAX_VALUE - step);
        boolean minimizes = command.key().equals(ConfigScript.MINIMIZE);
        if (!minimizes && current.isOn("minimization")) {
          throw command.refuse("cannot follow 'minimization on'; use 'minimize' in its place");
        }
        stages.add(advance(minimizes, steps, current));
        step += steps;
      }
    }
  }

  private ScriptStage advance(boolean minimizes, int steps, NamdConfig current) {

    StageConditions now = conditions.apply(current);
    return minimizes ? new ScriptStage.Minimize(steps, now) : new ScriptStage.Run(steps, now);
  }

  private NamdConfig changed(NamdConfig current, ConfigSetting change) {
    NamdKeyword keyword = KeywordLookup.of(change.keyword());
    if (initial.isOverridden(change.key())
        || keyword.treatment() == NamdKeyword.Treatment.IGNORED) {
      return current;
    }
    boolean changeable = keyword.is(NamdKeyword.Trait.CHANGEABLE);
    if (changeable && keyword.rule().isSwitch() && change.value().equals("1")) {
      initial
          .blockers()
          .add(change.refuse("1 means off in NAMD, once a stage has run; write on or off"));
    }
    // The next stage refuses an unsupported keyword, unless its value switches the feature off.
    if (changeable || keyword.treatment() == NamdKeyword.Treatment.UNSUPPORTED) {
      return current.with(change);
    }
    if (current.given(change.key()).stream().noneMatch(old -> old.value().equals(change.value()))) {
      refuseLate(keyword, change);
    }
    return current;
  }

  private void refuseLate(NamdKeyword keyword, ConfigSetting change) {
    String complaint = "cannot be set after '" + initial.stageCommands().get(0).keyword() + "'; ";
    if (keyword.is(NamdKeyword.Trait.REPEATABLE) || initial.given(change.key()).isEmpty()) {
      initial.faults().doubt(change.key());
      initial.blockers().add(change.refuse(complaint + "move it above"));
    } else {
      String flag = NamdConfig.setFlag(keyword.name(), change.value());
      String remedy = "split the job in two, or give every stage this value with ";
      initial.blockers().add(change.refuse(complaint + remedy + flag), flag);
    }
  }

  private List<ScriptStage> endingAt(int last, Consumer<String> warnings) {
    int first = RunKeywords.firstStep(initial);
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
    List<ScriptStage> kept = new ArrayList<>();
    for (int at = 0; at < stages.size(); at++) {
      ScriptStage stage = stages.get(at);
      int steps = at == lastRun ? left : Math.min(left, stage.steps());
      kept.add(resized(stage, steps));
      left -= steps;
      if (left == 0 && evaluates(stage) && (at < lastRun || steps < stage.steps())) {
        break;
      }
    }
    return List.copyOf(kept);
  }

  private static boolean evaluates(ScriptStage stage) {
    return stage instanceof ScriptStage.Run || stage instanceof ScriptStage.Minimize;
  }

  private static ScriptStage resized(ScriptStage stage, int steps) {
    if (stage instanceof ScriptStage.Run run) {
      return new ScriptStage.Run(steps, run.conditions());
    }
    if (stage instanceof ScriptStage.Minimize minimize) {
      return new ScriptStage.Minimize(steps, minimize.conditions());
    }
    return stage;
  }
}
