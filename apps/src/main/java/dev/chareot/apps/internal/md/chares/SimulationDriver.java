package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.AtomOwnership;
import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.dynamics.GlobalIntegrator;
import dev.chareot.apps.internal.md.dynamics.StageStep;
import dev.chareot.apps.internal.md.dynamics.StepSchedule;
import dev.chareot.apps.internal.md.nonbonded.KernelSelector;
import dev.chareot.apps.internal.md.system.OutputRecorder;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decomposes a simulation into chares, runs its stages, and passes the results to a recorder. It
 * runs on the program's thread.
 */
public final class SimulationDriver {
  private final Job job;
  private final double[] strainRate;
  private final List<AtomSet> atoms;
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

  /** Plans the decomposition; {@code kind} is null for the best kernel that the JVM has. */
  public SimulationDriver(Job job, Simulation simulation, KernelSelector.@Nullable Kind kind) {
    this.job = job;
    this.strainRate = simulation.start().strainRate();
    PatchGrid grid = PatchGrid.choose(simulation, job.processors());
    this.atoms = AtomOwnership.atStart(simulation, grid);
    this.plan = SimulationPlan.plan(job, simulation, grid, atoms, kind);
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
   * Runs every stage. If {@code firstForces} is not null, it receives the forces at the initial
   * positions.
   */
  public void run(OutputRecorder recorder, @Nullable Consumer<double[]> firstForces) {
    SimulationChares chares =
        new SimulationChares(job, plan, atoms, strainRate, firstForces != null);
    StepSchedule schedule = plan.schedule();
    for (StageStep stageStep = resume(chares, recorder);
        stageStep != null;
        stageStep = schedule.after(stageStep)) {
      record(stageStep, chares, recorder);
      if (stageStep.number() == 0 && firstForces != null) {
        firstForces.accept(chares.awaitFirstForces());
      }
      if (schedule.logs(stageStep) || schedule.writesFrame(stageStep)) {
        StageStep recorded = stageStep;
        job.bookmark(() -> new Bookmark(recorded, chares.early(), recorder.progress()));
      }
    }
  }

  /** Starts the chares, and returns the first stage step that has not been recorded yet. */
  private @Nullable StageStep resume(SimulationChares chares, OutputRecorder recorder) {
    StepSchedule schedule = plan.schedule();
    Bookmark bookmark = job.resume(Bookmark.class).orElse(null);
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

  private void record(StageStep stageStep, SimulationChares chares, OutputRecorder recorder) {
    StepSchedule schedule = plan.schedule();
    ScriptStage stage = schedule.stage(stageStep);
    if (stageStep.first()) {
      recorder.begin(stage, stageStep.step());
    }
    if (!schedule.logs(stageStep) && !schedule.writesFrame(stageStep)) {
      return;
    }
    GlobalIntegrator.StepResult result = chares.awaitResult(stageStep);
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
