package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.tcl.ScriptOutline;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.runtime.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a script's commands into stages: before the run as far as they are known, and then one at a
 * time.
 */
public final class StagePlanner {
  private final NamdConfig initial;
  private final KeywordCheck check;
  private final Function<NamdConfig, StageConditions> conditions;
  private final Consumer<String> warnings;
  private final OutputChangeTracker output;

  /**
   * For each run or minimisation that is known ahead, the final output of a job that ends in it.
   */
  private final List<List<ScriptStage>> endings = new ArrayList<>();

  private NamdConfig current;
  private int commandsTaken;
  private int stagesTaken;
  private int step;
  private OptionalInt lastStep;
  private @Nullable ScriptStage lastRun;

  private int runsGiven;

  /**
   * The final output if the last step falls inside a stage, so that the script can go no further.
   */
  private @Nullable List<ScriptStage> endingAtCut;

  /**
   * Plans nothing yet.
   *
   * @param lastStep if present, the script is cut short there, or its last run is made longer
   * @param conditions reads the conditions from the settings that hold at a stage
   * @param places gives the name under which an output is written
   */
  public StagePlanner(
      NamdConfig config,
      KeywordCheck check,
      OptionalInt lastStep,
      Function<NamdConfig, StageConditions> conditions,
      UnaryOperator<Path> places,
      Consumer<String> warnings) {
    this.output = new OutputChangeTracker(places);
    this.initial = config;
    this.current = config;
    this.conditions = conditions;
    this.warnings = warnings;
    this.check = check;
    this.step = config.blockers().attempt(() -> RunKeywords.firstStep(config)).orElse(0);
    this.lastStep = lastStep;
  }

  /**
   * The stages that are known before the run. They end in a pause if others may follow. Each is
   * checked, whether or not the earlier ones are sound.
   */
  public List<ScriptStage> first(ScriptOutline outline) {
    List<Supplier<ScriptStage>> attempts = new ArrayList<>();
    List<ConfigSetting> commands = initial.stageCommands();
    int known = outline.firstDependent().orElse(Integer.MAX_VALUE);
    while (stagesTaken < known && take(commands)) {
      attempts.add(
          initial.blockers().attempt(() -> withEnding(stage(commands.get(commandsTaken - 1)))));
      if (stagesTaken < known && outline.hasEffects(stagesTaken)) {
        ScriptStage resume = new ScriptStage.Resume(stagesTaken);
        attempts.add(() -> resume);
      }
    }
    checkGuesses(commands.subList(commandsTaken, commands.size()));
    List<ScriptStage> stages = new ArrayList<>(attempts.stream().map(Supplier::get).toList());
    if (lastStep.isEmpty()
        && initial.isOverridden("numsteps")
        && initial.find("numsteps").isPresent()) {
      lastStep = OptionalInt.of(initial.integer("numsteps", 0));
    }
    if (outline.firstDependent().isPresent()) {
      return Stream.concat(limited(stages, false).stream(), Stream.of(pause())).toList();
    }
    if (lastRun == null) {
      stages.add(withEnding(unscripted()));
    }
    return limited(stages, true);
  }

  private ScriptStage withEnding(ScriptStage stage) {
    if (evaluates(stage)) {
      endings.add(finalOutput());
    }
    return stage;
  }

  /** How many of the script's stages have been planned. */
  public int stagesTaken() {
    return stagesTaken;
  }

  public boolean isCutShort() {
    return endingAtCut != null;
  }

  /** The number that the log gives to the step at which the stages so far end. */
  public int numberedStep() {
    return step + output.renumbering();
  }

  /** How many runs and minimisations the job has been given. */
  public int runsGiven() {
    return runsGiven;
  }

  /** The stage that ends a job with the stages so far; none without an {@code outputName}. */
  public List<ScriptStage> finalOutput() {
    return endingAtCut != null
        ? endingAtCut
        : current.find("outputName").map(output::saveAs).stream().toList();
  }

  /**
   * The stage that a running script has just asked for, and a pause; nothing if the last step has
   * been taken.
   */
  public List<ScriptStage> next(ConfigScript script) {
    return checked(script, () -> nextStage(script.stageCommands()));
  }

  private List<ScriptStage> nextStage(List<ConfigSetting> commands) {
    int left = stepsLeft();
    List<ScriptStage> endingBefore = finalOutput();
    take(commands);
    ScriptStage stage = stage(commands.get(commandsTaken - 1));
    if (stage.steps() > left) {
      endingAtCut = left == 0 ? endingBefore : finalOutput();
      if (left == 0) {
        return List.of();
      }
    }
    runsGiven += evaluates(stage) ? 1 : 0;
    return List.of(resized(stage, Math.min(left, stage.steps())), pause());
  }

  /** The steps that remain to be taken when a running script has ended, as one stage or none. */
  public List<ScriptStage> remainder(ConfigScript script) {
    return checked(script, () -> remainder(script.stageCommands()));
  }

  private List<ScriptStage> remainder(List<ConfigSetting> commands) {
    take(commands);
    if (lastRun == null) {
      return List.of(resized(unscripted(), stepsLeft()));
    }
    return lastStep.isPresent() && stepsLeft() > 0
        ? List.of(resized(lastRun, stepsLeft()))
        : List.of();
  }

  private List<ScriptStage> checked(ConfigScript script, Supplier<List<ScriptStage>> planning) {
    script.requireNoFault();
    Supplier<List<ScriptStage>> stages = initial.blockers().attempt(planning);
    initial.blockers().requireNone("the next stage");
    return stages.get();
  }

  private ScriptStage pause() {
    check.apply(current);
    return new ScriptStage.Pause(conditions.apply(current).with(output.at(current)));
  }

  private int stepsLeft() {
    return Math.max(0, lastStep.orElse(Integer.MAX_VALUE) - step);
  }

  /** The stage of a script with no {@code run} or {@code minimize}, which ends at numsteps. */
  private ScriptStage unscripted() {
    check.apply(current);
    lastStep = OptionalInt.of(lastStep.orElse(current.integer("numsteps", 0)));
    return advance(initial.isOn("minimization"), 0);
  }

  /** Takes the commands as far as the next stage's, and returns whether there is one. */
  private boolean take(List<ConfigSetting> commands) {
    while (commandsTaken < commands.size()) {
      ConfigSetting command = commands.get(commandsTaken++);
      if (ConfigScript.STAGES.contains(command.key())) {
        stagesTaken++;
        return true;
      }
      current = changed(current, command);
      if (current.given(command.key()).contains(command)) {
        initial.blockers().check(() -> output.set(command, step));
      }
    }
    return false;
  }

  /** The values in these commands may be made up, but the keywords are the script's own. */
  private void checkGuesses(List<ConfigSetting> commands) {
    commands.stream()
        .filter(command -> !ConfigScript.STAGES.contains(command.key()))
        .forEach(change -> changed(current, change));
  }

  private ScriptStage stage(ConfigSetting command) {
    if (command.value().isEmpty()) {
      throw command.refuse("needs a value");
    }
    return switch (command.key()) {
      case ConfigScript.REINITVELS -> new ScriptStage.ReinitVelocities(command.notNegative());
      case ConfigScript.RESCALEVELS -> new ScriptStage.RescaleVelocities(command.real());
      case ConfigScript.OUTPUT -> {
        if (command.value().matches("(with|only)forces .*")) {
          throw command.refuse(
              "of forces is not supported; remove '" + command.value().split(" ", 2)[0] + "'");
        }
        yield output.saveAs(command);
      }
      default -> {
        check.apply(current);
        String count = command.value().replaceFirst("^norepeat ", "");
        int room = Integer.MAX_VALUE - step - Math.max(0, output.renumbering());
        int steps = command.line().integer(count, command.keyword(), 0, room);
        boolean minimizes = command.key().equals(ConfigScript.MINIMIZE);
        if (!minimizes && current.isOn("minimization")) {
          throw command.refuse("cannot follow 'minimization on'; use 'minimize' in its place");
        }
        step += steps;
        lastRun = advance(minimizes, steps);
        yield lastRun;
      }
    };
  }

  private ScriptStage advance(boolean minimizes, int steps) {
    StageConditions now = conditions.apply(current).with(output.at(current));
    return minimizes ? new ScriptStage.Minimize(steps, now) : new ScriptStage.Run(steps, now);
  }

  private NamdConfig changed(NamdConfig current, ConfigSetting change) {
    NamdKeyword keyword = KeywordLookup.of(change.keyword());
    if (initial.isOverridden(change.key())
        || keyword.treatment() == NamdKeyword.Treatment.IGNORED) {
      return current;
    }
    if (change.key().equals("fixedatoms")) {
      initial.blockers().check(() -> ConditionKeywords.checkFixedAtoms(initial, change));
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

  /** Makes the stages end at the last step; {@code areAll} lets their last run be made longer. */
  private List<ScriptStage> limited(List<ScriptStage> stages, boolean areAll) {
    if (lastStep.isEmpty()) {
      runsGiven = endings.size();
      return List.copyOf(stages);
    }
    int last = lastStep.getAsInt();
    int first = RunKeywords.firstStep(initial);
    if (last < 0) {
      throw new BadInputException("--steps must not be negative, but is " + last);
    }
    if (last > 0 && last < first) {
      warnings.accept(
          "no steps are taken: the last step, " + last + ", is before firsttimestep " + first);
    }
    int left = Math.max(0, last - first);
    int lastAt =
        IntStream.range(0, stages.size()).filter(at -> evaluates(stages.get(at))).max().orElse(-1);
    List<ScriptStage> kept = new ArrayList<>();
    for (int at = 0; at < stages.size() && !isCutShort(); at++) {
      ScriptStage stage = stages.get(at);
      int steps = areAll && at == lastAt ? left : Math.min(left, stage.steps());
      kept.add(resized(stage, steps));
      left -= steps;
      if (evaluates(stage)) {
        if (left == 0 && (at < lastAt || steps < stage.steps())) {
          endingAtCut = endings.get(runsGiven);
        }
        runsGiven++;
      }
    }
    return List.copyOf(kept);
  }

  private static boolean evaluates(ScriptStage stage) {
    return ScriptStage.conditionsOf(stage).isPresent();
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
