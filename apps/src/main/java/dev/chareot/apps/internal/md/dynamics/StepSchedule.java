package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.forces.ForceRequest;
import dev.chareot.apps.internal.md.forces.RespaSchedule;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.GroupForce;
import dev.chareot.apps.internal.md.system.OutputSchedule;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.SimulationModel;
import dev.chareot.apps.internal.md.system.StageConditions;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says what happens at each step: which stage runs, which forces are needed, and what is measured.
 *
 * <p>A {@code runStep} counts from 0 at the start of the run, as the runtime does. A {@code step}
 * counts on from {@code firsttimestep}, as the log does unless the script renumbers it.
 *
 * <p>A schedule ends at a {@link ScriptStage.Pause}, if the run has one. The next starts with it.
 */
public final class StepSchedule {
  private final List<ScriptStage> stages;
  private final OutputSchedule outputSchedule;
  private final RespaSchedule respa;
  private final int stepsPerCycle;
  private final @Nullable GroupForce groupForce;
  private final int firstStep;

  /** How many stages of the run precede those of this schedule. */
  private final int stagesBefore;

  /** The step that each stage starts at, and the step that the last one ends at. */
  private final int[] starts;

  /**
   * Each stage's conditions. A stage with none of its own takes those of the next stage that has
   * some, or else those of the last.
   */
  private final StageConditions[] conditions;

  /** Each stage's integrator stages. Only a run of dynamics has any. */
  private final List<List<IntegratorStage>> integratorStages;

  public StepSchedule(SimulationModel simulation) {
    this(
        untilPause(simulation.stages()),
        simulation.schedule(),
        RespaSchedule.of(simulation),
        simulation.dynamics(),
        simulation.system().externalConstraints().groupForce(),
        simulation.firstStep(),
        0,
        simulation.firstStep());
  }

  private StepSchedule(
      List<ScriptStage> stages,
      OutputSchedule outputSchedule,
      RespaSchedule respa,
      DynamicsSettings settings,
      @Nullable GroupForce groupForce,
      int firstStep,
      int stagesBefore,
      int start) {
    this.stages = stages;
    this.outputSchedule = outputSchedule;
    this.respa = respa;
    this.stepsPerCycle = settings.stepsPerCycle();
    this.groupForce = groupForce;
    this.firstStep = firstStep;
    this.stagesBefore = stagesBefore;
    this.starts = new int[stages.size() + 1];
    this.conditions = new StageConditions[stages.size()];
    this.integratorStages =
        stages.stream().map(stage -> integratorStagesOf(stage, settings)).toList();
    starts[0] = start;
    int unset = 0;
    for (int stage = 0; stage < stages.size(); stage++) {
      starts[stage + 1] = starts[stage] + stages.get(stage).steps();
      StageConditions own = ownConditions(stages.get(stage));
      if (own != null) {
        Arrays.fill(conditions, unset, stage + 1, own);
        unset = stage + 1;
      }
    }
    if (unset > 0) {
      Arrays.fill(conditions, unset, stages.size(), conditions[unset - 1]);
    }
  }

  private static List<ScriptStage> untilPause(List<ScriptStage> stages) {
    int before =
        (int) stages.stream().takeWhile(stage -> !(stage instanceof ScriptStage.Pause)).count();
    return List.copyOf(stages.subList(0, Math.min(before + 1, stages.size())));
  }

  StepSchedule continuedWith(List<ScriptStage> more, DynamicsSettings settings) {
    int last = stages.size() - 1;
    return new StepSchedule(
        Stream.concat(Stream.of(stages.get(last)), more.stream()).toList(),
        outputSchedule,
        respa,
        settings,
        groupForce,
        firstStep,
        stagesBefore + last,
        starts[last]);
  }

  /** Whether the script may yet add stages. */
  public boolean isOpenEnded() {
    return stages.get(stages.size() - 1) instanceof ScriptStage.Pause;
  }

  private static @Nullable StageConditions ownConditions(ScriptStage stage) {
    return stage instanceof ScriptStage.Pause pause
        ? pause.conditions()
        : ScriptStage.conditionsOf(stage).orElse(null);
  }

  private static List<IntegratorStage> integratorStagesOf(
      ScriptStage stage, DynamicsSettings settings) {
    return stage instanceof ScriptStage.Run run
        ? IntegratorStages.of(settings, run.conditions())
        : List.of();
  }

  public RespaSchedule respa() {
    return respa;
  }

  public int totalSteps() {
    return starts[stages.size()] - firstStep;
  }

  public int stepAt(int runStep) {
    return firstStep + runStep;
  }

  public StageStep start() {
    return at(0, starts[0]);
  }

  /**
   * The same stage and step on this schedule. A restart can lengthen the run, which changes the
   * steps that are left.
   */
  public StageStep recompute(StageStep stageStep) {
    return at(indexOf(stageStep), stageStep.step());
  }

  /** The next stage step, or null at the end of the run. */
  public @Nullable StageStep after(StageStep stageStep) {
    int index = indexOf(stageStep);
    if (!stageStep.last()) {
      return at(index, stageStep.step() + 1);
    }
    return index + 1 < stages.size() ? at(index + 1, stageStep.step()) : null;
  }

  private int indexOf(StageStep stageStep) {
    return stageStep.stage() - stagesBefore;
  }

  private StageStep at(int index, int step) {
    int stage = stagesBefore + index;
    return new StageStep(
        step - firstStep + stage, stage, step, step == starts[index], starts[index + 1] - step);
  }

  /** The first of the stage steps that share a step of the run. */
  private StageStep firstOf(int runStep) {
    int step = stepAt(runStep);
    int low = 0;
    int high = stages.size() - 1;
    while (low < high) {
      int middle = (low + high) / 2;
      if (starts[middle + 1] < step) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return at(low, step);
  }

  public ScriptStage stage(StageStep stageStep) {
    return stages.get(indexOf(stageStep));
  }

  public StageConditions conditions(StageStep stageStep) {
    return conditions[indexOf(stageStep)];
  }

  List<IntegratorStage> integratorStages(StageStep stageStep) {
    return integratorStages.get(indexOf(stageStep));
  }

  public ForceRequest request(int runStep) {
    StageStep stageStep = firstOf(runStep);
    boolean energies = runStep == 0 || stageStep.last() || logs(stageStep) || minimizes(stageStep);
    boolean virial = energies || kicksPiston(stageStep);
    return new ForceRequest(
        virial ? ForceRange.LONG_RANGE : respa.furthest(stageStep.step()), virial, energies);
  }

  /**
   * Whether atoms migrate between patches before a step. They do so at an interval, and at every
   * step of a minimisation, whose moves can be long.
   */
  public boolean exchangesAtoms(int runStep, int interval) {
    return runStep % interval == 0 || minimizes(firstOf(runStep));
  }

  public boolean minimizes(StageStep stageStep) {
    return stage(stageStep) instanceof ScriptStage.Minimize;
  }

  private boolean runs(StageStep stageStep) {
    return stage(stageStep) instanceof ScriptStage.Run;
  }

  /** Whether the log has a line of energies for this step. */
  public boolean logs(StageStep stageStep) {
    return (runs(stageStep) || minimizes(stageStep))
        && (stageStep.first()
            || stageStep.last()
            || outputSchedule.wantsEnergies(stageStep.step(), conditions(stageStep).output()));
  }

  /** Whether the program needs the atoms of this step, for a trajectory or for state files. */
  public boolean writesFrame(StageStep stageStep) {
    return stage(stageStep) instanceof ScriptStage.Output
        || (!stageStep.first()
            && outputSchedule.wantsFrame(stageStep.step(), conditions(stageStep).output()));
  }

  /** Whether the log has a line for the group force, which it has at most once for a step. */
  public boolean logsGroupForce(StageStep stageStep) {
    return groupForce != null
        && stageStep.step() % groupForce.outputEvery() == 0
        && (stageStep.number() == 0 || !stageStep.first());
  }

  /** Whether the program needs this step's result. */
  public boolean records(StageStep stageStep) {
    return logs(stageStep) || writesFrame(stageStep) || logsGroupForce(stageStep);
  }

  public boolean pauses(StageStep stageStep) {
    return stage(stageStep) instanceof ScriptStage.Pause;
  }

  /** Whether every force range is evaluated, with its virial. */
  boolean measures(StageStep stageStep) {
    return logs(stageStep) || minimizes(stageStep) || kicksPiston(stageStep) || pauses(stageStep);
  }

  /**
   * Whether the pressure acts on the piston. It does so as an impulse, together with the slowest
   * force, however the run is cut into stages and jobs.
   */
  boolean kicksPiston(StageStep stageStep) {
    return hasPiston(stageStep) && stageStep.step() % respa.longRangeEvery() == 0;
  }

  private boolean hasPiston(StageStep stageStep) {
    return runs(stageStep) && conditions(stageStep).piston() != null;
  }

  /** Whether the temperature counts towards a rescaling. */
  boolean samplesTemperature(StageStep stageStep) {
    return anyIntegratorStage(stageStep, IntegratorStage::samplesTemperature);
  }

  private boolean anyIntegratorStage(
      StageStep stageStep, BiPredicate<IntegratorStage, StageStep> wants) {
    for (IntegratorStage integratorStage : integratorStages(stageStep)) {
      if (wants.test(integratorStage, stageStep)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the patches wait for a {@link ControlCommand} before they advance. */
  public boolean needsCommand(StageStep stageStep) {
    return kicksPiston(stageStep)
        || (stageStep.first() && hasPiston(stageStep))
        || anyIntegratorStage(stageStep, IntegratorStage::needsTotals)
        || (minimizes(stageStep) && !stageStep.last())
        || stage(stageStep) instanceof ScriptStage.ReinitVelocities;
  }

  /**
   * Whether the patches send their observables. They do so at least once a cycle, so that a lost
   * bonded term is noticed.
   */
  public boolean reports(StageStep stageStep) {
    return (stageStep.step() - firstStep) % stepsPerCycle == 0
        || measures(stageStep)
        || records(stageStep)
        || samplesTemperature(stageStep)
        || needsCommand(stageStep);
  }
}
