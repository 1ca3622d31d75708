package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.dynamics.GlobalIntegrator;
import dev.chareot.apps.internal.md.dynamics.StageStep;
import dev.chareot.apps.internal.md.dynamics.StepSchedule;
import dev.chareot.apps.internal.md.nonbonded.KernelSelector;
import dev.chareot.apps.internal.md.system.OutputRecorder;
import dev.chareot.apps.internal.md.system.RunningScript;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.SimulationModel;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.SavedFields;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.Upgrade;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decomposes a simulation into chares, runs its stages, and passes the results to a recorder. It
 * runs on the program's thread.
 */
public final class SimulationDriver {
  private final Job job;
  private final InitialDecomposition decomposition;
  private final SimulationPlan plan;
  private final List<GlobalIntegrator.StepResult> pauses = new ArrayList<>();

  /**
   * How far the program has recorded. A restart continues from here, so a checkpoint need not hold
   * every earlier frame.
   *
   * @param pauses what the script has been told at each pause, from which it gives its stages again
   */
  @TypeTag("md.bookmark")
  record Bookmark(
      @MemberTag(1) StageStep recorded,
      @MemberTag(2) SimulationChares.EarlyResults early,
      @MemberTag(3) OutputRecorder.Progress recording,
      @MemberTag(4) List<GlobalIntegrator.StepResult> pauses) {
    @Upgrade
    static void upgrade(SavedFields saved) {
      saved.add("pauses", List.of());
    }
  }

  /**
   * Plans the decomposition.
   *
   * @param simulation is called on the leader alone, and must give the same object each time
   * @param kind null for the best kernel that the JVM has
   */
  public SimulationDriver(
      Job job, Supplier<Simulation> simulation, KernelSelector.@Nullable Kind kind)
      throws Exception {
    this.job = job;
    this.decomposition = new InitialDecomposition(job, simulation);
    this.plan = SimulationPlan.plan(job, decomposition, kind);
  }

  public SimulationModel model() {
    return decomposition.model();
  }

  public Shape patches() {
    return plan.grid().shape();
  }

  public int computes() {
    return plan.computes().size();
  }

  public KernelSelector.Kind kernel() {
    return plan.kernel().kind();
  }

  /**
   * Runs every stage.
   *
   * @param output is called on the leader alone
   * @param script likewise
   * @param firstForces receives the forces at the initial positions, unless it is null
   */
  public void run(
      Supplier<? extends OutputRecorder> output,
      Supplier<RunningScript> script,
      @Nullable Consumer<double[]> firstForces) {
    SimulationChares chares = new SimulationChares(job, plan, decomposition, firstForces != null);
    // This starts the chares, and only the leader gets past it.
    Bookmark bookmark =
        job.resume(Bookmark.class, saved -> planAgain(saved, chares, script.get(), output.get()))
            .orElse(null);
    OutputRecorder recorder = output.get();
    for (StageStep stageStep = resume(bookmark, chares, recorder);
        stageStep != null;
        stageStep = chares.schedule().after(stageStep)) {
      StepSchedule schedule = chares.schedule();
      record(stageStep, chares, recorder);
      if (stageStep.number() == 0 && firstForces != null) {
        firstForces.accept(chares.awaitFirstForces());
      }
      if (schedule.stage(stageStep) instanceof ScriptStage.Resume resume) {
        script.get().resume(resume);
      } else if (schedule.pauses(stageStep)) {
        if (planMore(chares.awaitResult(stageStep), chares, script.get(), recorder)) {
          chares.goOn();
        }
      } else if (schedule.records(stageStep)) {
        StageStep recorded = stageStep;
        job.bookmark(() -> new Bookmark(recorded, chares.early(), recorder.progress(), pauses));
      }
    }
  }

  /** Asks the script what follows a pause, and returns whether anything does. */
  private boolean planMore(
      GlobalIntegrator.StepResult result,
      SimulationChares chares,
      RunningScript script,
      OutputRecorder recorder) {
    List<ScriptStage> more = script.next(result.measurement(), result.cell());
    if (!more.isEmpty()) {
      pauses.add(result);
      recorder.extend(more, result.measurement().step());
      chares.planMore(more);
    }
    return !more.isEmpty();
  }

  private void planAgain(
      Bookmark bookmark, SimulationChares chares, RunningScript script, OutputRecorder recorder) {
    bookmark.pauses().forEach(result -> planMore(result, chares, script, recorder));
    if (pauses.size() < bookmark.pauses().size()
        || (!chares.schedule().isOpenEnded()
            && chares.schedule().totalSteps() < job.restoredStep())) {
      script.finish();
      throw new BadInputException(
          "the script ends before the checkpoint's step; give a larger --steps");
    }
  }

  /** Returns the first stage step that has not been recorded yet. */
  private @Nullable StageStep resume(
      @Nullable Bookmark bookmark, SimulationChares chares, OutputRecorder recorder) {
    StepSchedule schedule = chares.schedule();
    if (job.restoredStep() > 0) {
      recorder.skipTimeUntil(schedule.stepAt(job.restoredStep()));
    }
    if (bookmark == null) {
      return schedule.start();
    }
    chares.restore(bookmark.early());
    StageStep recorded = schedule.recompute(bookmark.recorded());
    recorder.resume(bookmark.recording(), recorded.step(), recorded.stepsLeft());
    return schedule.after(recorded);
  }

  private static void record(
      StageStep stageStep, SimulationChares chares, OutputRecorder recorder) {
    StepSchedule schedule = chares.schedule();
    ScriptStage stage = schedule.stage(stageStep);
    if (stageStep.first()) {
      recorder.begin(stage, stageStep.step());
    }
    if (!schedule.records(stageStep)) {
      return;
    }
    GlobalIntegrator.StepResult result = chares.awaitResult(stageStep);
    if (schedule.logsGroupForce(stageStep)) {
      recorder.groupForce(stageStep.step(), requireNonNull(result.measurement().groupForce()));
    }
    if (schedule.logs(stageStep)) {
      recorder.energies(result.measurement());
    }
    if (stage instanceof ScriptStage.Output output) {
      recorder.output(output, chares.awaitState(stageStep, result));
    } else if (schedule.writesFrame(stageStep)) {
      recorder.frame(chares.awaitState(stageStep, result));
    }
  }
}
