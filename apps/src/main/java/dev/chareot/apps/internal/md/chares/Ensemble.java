package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.forces.Forces;
import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Section;
import dev.chareot.runtime.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The patches and computes of a run, as the program sees them. */
public final class Ensemble {
  private final Model model;
  private final Wiring wiring;
  private final Map<Integer, Tally> early = new HashMap<>();

  /**
   * How chares reach each other and the program.
   *
   * @param computesOf for each patch, the computes that need it
   * @param firstForces absent unless the forces of the first step are wanted
   */
  record Wiring(
      List<Section<Compute>> computesOf,
      List<Callback<Forces>> forcesTo,
      Channel<StepReport> reports,
      @Nullable Channel<PatchForces> firstForces) {}

  record PatchForces(int[] ids, double[] forces) {}

  /** Creates the chares, which start when the program first waits. */
  public Ensemble(Job job, Model model, List<AtomSet> atoms, boolean wantsFirstForces) {
    job.planSteps(model.steps());
    job.planCycle(model.dynamics().stepsPerCycle());
    this.model = model;
    // The chares share these lists, which are filled in below, before any of them starts.
    this.wiring =
        new Wiring(
            new ArrayList<>(),
            new ArrayList<>(),
            job.channel(),
            wantsFirstForces ? job.channel() : null);
    ReadOnly<Model> sharedModel = job.readOnly(model);
    ReadOnly<Wiring> sharedWiring = job.readOnly(wiring);
    ChareArray<Patch> patches =
        job.createArray(
            Patch.class,
            model.grid().shape(),
            patch -> new PatchChare(sharedModel, sharedWiring, patch, atoms.get(patch)));
    ChareArray<Compute> computes =
        job.createArray(
            Compute.class,
            Shape.of(model.computes().size()),
            compute -> new ComputeChare(sharedModel, sharedWiring, compute));
    List<IntStream.Builder> users =
        Stream.generate(IntStream::builder).limit(atoms.size()).toList();
    for (int compute = 0; compute < model.computes().size(); compute++) {
      for (int patch : model.computes().get(compute).patches()) {
        users.get(patch).add(compute);
      }
    }
    for (int patch = 0; patch < atoms.size(); patch++) {
      wiring.computesOf().add(computes.section(users.get(patch).build().toArray()));
      wiring.forcesTo().add(patches.at(patch)::forces);
    }
  }

  /** Waits for the tally of a step that {@link Model#reports}. */
  public Tally awaitTally(int step) {
    while (!early.containsKey(step)) {
      StepReport report = wiring.reports().take();
      early.put(report.step(), report.tally());
    }
    return requireNonNull(early.remove(step));
  }

  /** Waits for the forces of the first step, three to an atom. */
  public double[] awaitFirstForces() {
    double[] all = new double[3 * model.system().atoms().count()];
    for (int patch = 0; patch < model.grid().size(); patch++) {
      PatchForces part = requireNonNull(wiring.firstForces()).take();
      for (int slot = 0; slot < part.ids().length; slot++) {
        System.arraycopy(part.forces(), 3 * slot, all, 3 * part.ids()[slot], 3);
      }
    }
    return all;
  }
}
