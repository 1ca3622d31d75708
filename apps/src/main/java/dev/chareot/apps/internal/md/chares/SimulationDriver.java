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
import dev.chareot.runtime.Job;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.TypeTag;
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

  /**
   * How far the program has recorded. A restart continues from here, so a checkpoint need not hold
   * every earlier frame.
   */
  @TypeTag("md.bookmark")
  private record Bookmark(
      @MemberTag(1) StageStep recorded,
      @MemberTag(2) SimulationChares.EarlyResults early,
      @MemberTag(3) OutputRecorder.Progress recording) {}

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
    Bookmark bookmark = job.resume(Bookmark.class).orElse(null);
    OutputRecorder recorder = output.get();
    StepSchedule schedule = plan.schedule();
    boolean isExtended = false;
    for (StageStep stageStep = resume(bookmark, chares, recorder);
        stageStep != null;
        stageStep = schedule.after(stageStep)) {
      record(schedule, stageStep, chares, recorder);
      if (stageStep.number() == 0 && firstForces != null) {
        firstForces.accept(chares.awaitFirstForces());
      }
      if (schedule.stage(stageStep) instanceof ScriptStage.Resume resume) {
        script.get().resume(resume);
      } else if (schedule.pauses(stageStep)) {
        GlobalIntegrator.StepResult result = chares.awaitResult(stageStep);
        List<ScriptStage> more = script.get().next(result.measurement(), result.cell());
        if (more.isEmpty()) {
          return;
        }
        recorder.extend(more, stageStep.step());
        schedule = chares.extend(more);
        isExtended = true;
      } else if (schedule.records(stageStep) && !isExtended) {
        // A restart must make each later plan again, so it can skip none of the steps that follow.
        StageStep recorded = stageStep;
        job.bookmark(() -> new Bookmark(recorded, chares.early(), recorder.progress()));
      }
    }
  }

  /** Returns the first stage step that has not been recorded yet. */
  private @Nullable StageStep resume(
      @Nullable Bookmark bookmark, SimulationChares chares, OutputRecorder recorder) {
    StepSchedule schedule = plan.schedule();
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
      StepSchedule schedule,
      StageStep stageStep,
      SimulationChares chares,
      OutputRecorder recorder) {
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
