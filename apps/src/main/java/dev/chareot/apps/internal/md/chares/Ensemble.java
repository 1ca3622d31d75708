package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.dynamics.Governor;
import dev.chareot.apps.internal.md.dynamics.Moment;
import dev.chareot.apps.internal.md.system.State;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Priority;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.TypeTag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The chares of a run, as the program sees them. */
final class Ensemble {
  /**
   * PME is a chain of five messages, so it goes ahead of the computes, which then fill its gaps.
   */
  private static final long MESH_PRIORITY = -1;

  private final Model model;
  private final Wiring wiring;
  private final Map<Integer, Governor.Outcome> earlyOutcomes = new HashMap<>();
  private final Map<Integer, List<AtomSet>> earlyFrames = new HashMap<>();

  /** What has been taken from the channels ahead of its turn, by moment. */
  @TypeTag("md.early-results")
  record Early(
      @MemberTag(1) Map<Integer, Governor.Outcome> outcomes,
      @MemberTag(2) Map<Integer, List<AtomSet>> frames) {}

  /** Creates the chares, which start when the program first waits. */
  Ensemble(
      Job job, Model model, List<AtomSet> atoms, double[] strainRate, boolean wantsFirstForces) {
    job.planSteps(model.timeline().ticks());
    job.planCycle(model.physics().settings().stepsPerCycle());
    this.model = model;
    this.wiring = Wiring.open(job, wantsFirstForces);
    ReadOnly<Model> constants = job.readOnly(model);
    ReadOnly<Wiring> routes = job.readOnly(wiring);
    Controller controller =
        job.createArray(
                Controller.class,
                Shape.of(1),
                only -> new ControllerChare(constants, routes, strainRate))
            .at(0);
    ChareArray<Patch> patches =
        job.createArray(
            Patch.class,
            model.grid().shape(),
            patch -> new PatchChare(constants, routes, controller, patch, atoms.get(patch)));
    ChareArray<Compute> computes =
        job.createArray(
            Compute.class,
            Shape.of(model.computes().size()),
            compute -> new ComputeChare(constants, routes, compute));
    wire(patches, computes);
    if (model.mesh() != null) {
      createMesh(job, constants, routes);
    }
  }

  private void wire(ChareArray<Patch> patches, ChareArray<Compute> computes) {
    List<IntStream.Builder> users =
        Stream.generate(IntStream::builder).limit(model.grid().size()).toList();
    for (int compute = 0; compute < model.computes().size(); compute++) {
      for (int patch : model.computes().get(compute).patches()) {
        users.get(patch).add(compute);
      }
    }
    for (int patch = 0; patch < users.size(); patch++) {
      wiring.patches().add(patches.at(patch));
      wiring.computesOf().add(computes.section(users.get(patch).build().toArray()));
      wiring.forcesTo().add(patches.at(patch)::forces);
    }
  }

  private void createMesh(Job job, ReadOnly<Model> constants, ReadOnly<Wiring> routes) {
    ChareArray<Spreader> spreaders =
        job.createArray(
            Spreader.class,
            model.grid().shape(),
            patch -> new SpreaderChare(constants, routes, patch));
    ChareArray<Slab> slabs =
        job.createArray(
            Slab.class,
            Shape.of(model.requireMesh().slabs()),
            slab -> new SlabChare(constants, routes, slab));
    addUrgent(spreaders, wiring.spreaders());
    addUrgent(slabs, wiring.slabs());
  }

  private static <P> void addUrgent(ChareArray<P> chares, List<P> proxies) {
    for (int index = 0; index < chares.shape().size(); index++) {
      proxies.add(Priority.of(MESH_PRIORITY, chares.at(index)));
    }
  }

  Early early() {
    return new Early(earlyOutcomes, earlyFrames);
  }

  void restore(Early early) {
    earlyOutcomes.putAll(early.outcomes());
    earlyFrames.putAll(early.frames());
  }

  /** Waits for the outcome of a moment that is logged or framed. */
  Governor.Outcome awaitOutcome(Moment moment) {
    while (!earlyOutcomes.containsKey(moment.number())) {
      Governor.Outcome outcome = wiring.outcomes().take();
      earlyOutcomes.put(outcome.moment(), outcome);
    }
    return requireNonNull(earlyOutcomes.remove(moment.number()));
  }

  /** Waits for the atoms of a moment that is framed. */
  State awaitState(Moment moment, Governor.Outcome outcome) {
    List<AtomSet> parts = earlyFrames.computeIfAbsent(moment.number(), number -> new ArrayList<>());
    while (parts.size() < model.grid().size()) {
      Wiring.Frame frame = wiring.frames().take();
      earlyFrames.computeIfAbsent(frame.moment(), number -> new ArrayList<>()).add(frame.atoms());
    }
    earlyFrames.remove(moment.number());
    State state =
        new State(moment.step(), perAtom(), perAtom(), outcome.cell(), outcome.strainRate());
    for (AtomSet part : parts) {
      scatter(part.ids(), part.positions(), state.positions());
      scatter(part.ids(), part.velocities(), state.velocities());
    }
    return state;
  }

  /** Waits for the forces of the first step, three to an atom. */
  double[] awaitFirstForces() {
    double[] all = perAtom();
    double[] positions = perAtom();
    for (int patch = 0; patch < model.grid().size(); patch++) {
      Wiring.PatchForces part = requireNonNull(wiring.firstForces()).take();
      scatter(part.ids(), part.forces(), all);
      scatter(part.ids(), part.positions(), positions);
    }
    if (model.heldPairs() != null) {
      model.heldPairs().addForces(positions, all);
    }
    return all;
  }

  private double[] perAtom() {
    return new double[3 * model.physics().system().atoms().count()];
  }

  private static void scatter(int[] ids, double[] bySlot, double[] byAtom) {
    for (int slot = 0; slot < ids.length; slot++) {
      System.arraycopy(bySlot, 3 * slot, byAtom, 3 * ids[slot], 3);
    }
  }
}
