package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.AtomOwnership;
import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.dynamics.Governor;
import dev.chareot.apps.internal.md.dynamics.Moment;
import dev.chareot.apps.internal.md.dynamics.Timeline;
import dev.chareot.apps.internal.md.nonbonded.Kernels;
import dev.chareot.apps.internal.md.system.Recorder;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.Stage;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts a simulation into chares, runs its stages, and hands the results to a recorder. */
public final class Engine {
  private final Job job;
  private final double[] strainRate;
  private final List<AtomSet> atoms;
  private final Model model;

  /** How far the program has come, so that a checkpoint need not hold every frame so far. */
  @TypeTag("md.bookmark")
  private record Bookmark(
      @MemberTag(1) Moment recorded,
      @MemberTag(2) Ensemble.Early early,
      @MemberTag(3) Recorder.Progress recording) {}

  /** Plans the decomposition; {@code kind} is null for the best kernel that the JVM has. */
  public Engine(Job job, Simulation simulation, Kernels.@Nullable Kind kind) {
    this.job = job;
    this.strainRate = simulation.start().strainRate();
    PatchGrid grid = PatchGrid.choose(simulation, job.processors());
    this.atoms = AtomOwnership.atStart(simulation, grid);
    this.model = Model.plan(job, simulation, grid, atoms, kind);
  }

  public Shape patches() {
    return model.grid().shape();
  }

  public int computes() {
    return model.computes().size();
  }

  public Kernels.Kind kernel() {
    return model.kernel().kind();
  }

  /** Runs every stage; {@code firstForces}, if any, takes the forces of the starting positions. */
  public void run(Recorder recorder, @Nullable Consumer<double[]> firstForces) {
    Ensemble ensemble = new Ensemble(job, model, atoms, strainRate, firstForces != null);
    Timeline timeline = model.timeline();
    for (Moment moment = resume(ensemble, recorder);
        moment != null;
        moment = timeline.after(moment)) {
      record(moment, ensemble, recorder);
      if (moment.number() == 0 && firstForces != null) {
        firstForces.accept(ensemble.awaitFirstForces());
      }
      if (timeline.logs(moment) || timeline.frames(moment)) {
        Moment recorded = moment;
        job.bookmark(() -> new Bookmark(recorded, ensemble.early(), recorder.progress()));
      }
    }
  }

  /** Starts the chares, and returns the first moment that is left to record. */
  private @Nullable Moment resume(Ensemble ensemble, Recorder recorder) {
    Timeline timeline = model.timeline();
    Bookmark bookmark = job.resume(Bookmark.class).orElse(null);
    if (job.restoredStep() > 0) {
      recorder.skipTimeUntil(timeline.stepAt(job.restoredStep()));
    }
    if (bookmark == null) {
      return timeline.start();
    }
    ensemble.restore(bookmark.early());
    Moment recorded = timeline.again(bookmark.recorded());
    recorder.resume(bookmark.recording(), recorded.step(), recorded.stepsLeft());
    return timeline.after(recorded);
  }

  private void record(Moment moment, Ensemble ensemble, Recorder recorder) {
    Timeline timeline = model.timeline();
    Stage stage = timeline.stage(moment);
    if (moment.first()) {
      recorder.begin(stage, moment.step());
    }
    if (!timeline.logs(moment) && !timeline.frames(moment)) {
      return;
    }
    Governor.Outcome outcome = ensemble.awaitOutcome(moment);
    if (timeline.logs(moment)) {
      recorder.energies(outcome.measurement());
    }
    if (stage instanceof Stage.Output output) {
      recorder.output(output, ensemble.awaitState(moment, outcome));
    } else if (timeline.frames(moment)) {
      recorder.frame(ensemble.awaitState(moment, outcome));
    }
  }
}
