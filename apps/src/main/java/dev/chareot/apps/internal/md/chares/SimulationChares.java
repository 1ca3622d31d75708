package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.dynamics.GlobalIntegrator;
import dev.chareot.apps.internal.md.dynamics.StageStep;
import dev.chareot.apps.internal.md.dynamics.StepSchedule;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.SystemState;
import dev.chareot.apps.internal.setup.LeaderItems;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.InPlace;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Priority;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.TypeTag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Creates the chares of a simulation, and receives their results on the program's thread. */
final class SimulationChares {
  /**
   * PME is a chain of five messages, so they get priority, and the computes fill the gaps between
   * them.
   */
  private static final long PME_PRIORITY = -1;

  private final Job job;
  private final SimulationPlan plan;
  private final NonbondedSettings nonbonded;
  private final ChareRoutes routes;
  private final Map<Integer, GlobalIntegrator.StepResult> earlyResults = new HashMap<>();
  private final Map<Integer, List<AtomSet>> earlyFrames = new HashMap<>();

  /** The entry methods that give a further plan to the chares that see every stage. */
  private final List<Consumer<ReadOnly<SimulationPlan>>> toIntegrators = new ArrayList<>();

  /** Likewise for the chares that see only steps. */
  private final List<Consumer<ReadOnly<SimulationPlan>>> toForces = new ArrayList<>();

  private final IdentityHashMap<double[], ReadOnly<double[]>> sharedArrays =
      new IdentityHashMap<>();
  private ReadOnly<SimulationPlan> latestPlan;
  private boolean addsSteps;

  /**
   * The results and frames that were taken from the channels out of order, by the number of their
   * stage step.
   */
  @TypeTag("md.early-results")
  record EarlyResults(
      @MemberTag(1) Map<Integer, GlobalIntegrator.StepResult> results,
      @MemberTag(2) Map<Integer, List<AtomSet>> frames) {}

  /** Creates the chares, which start when the program first waits. */
  SimulationChares(
      Job job, SimulationPlan plan, InitialDecomposition decomposition, boolean wantsFirstForces) {
    StepSchedule schedule = plan.schedule();
    if (!schedule.isOpenEnded()) {
      job.planSteps(schedule.totalSteps());
    } else {
      job.requestedSteps().ifPresent(last -> job.planSteps(Math.max(0, last - schedule.stepAt(0))));
    }
    job.planCycle(plan.dynamics().settings().stepsPerCycle());
    this.job = job;
    this.plan = plan;
    this.nonbonded = decomposition.model().nonbonded();
    this.routes = ChareRoutes.open(job, wantsFirstForces);
    ReadOnly<SimulationPlan> sharedPlan = job.readOnly(plan);
    this.latestPlan = sharedPlan;
    ReadOnly<ChareRoutes> sharedRoutes = job.readOnly(routes);
    Controller controller =
        job.createArray(
                Controller.class,
                Shape.of(1),
                only -> new ControllerChare(sharedPlan, sharedRoutes, decomposition.strainRate()))
            .at(0);
    // An in-place factory would keep every patch's first atoms in every JVM.
    LeaderItems<AtomSet> atoms = decomposition.patchAtoms();
    ChareArray<Patch> patches =
        job.createArray(
            Patch.class,
            plan.grid().shape(),
            patch ->
                new PatchChare(sharedPlan, sharedRoutes, controller, patch, atoms.take(patch)));
    decomposition.releaseAtoms();
    ChareArray<Compute> computes =
        job.createArray(
            Compute.class,
            Shape.of(plan.computes().size()),
            InPlace.factory(compute -> new ComputeChare(sharedPlan, sharedRoutes, compute)));
    fillRoutes(patches, computes);
    toIntegrators.add(controller::extend);
    toIntegrators.add(patches.all()::extend);
    toForces.add(computes.all()::extend);
    if (plan.pmeGrid() != null) {
      createPmeChares(job, sharedPlan, sharedRoutes);
    }
  }

  private void fillRoutes(ChareArray<Patch> patches, ChareArray<Compute> computes) {
    List<IntStream.Builder> users =
        Stream.generate(IntStream::builder).limit(plan.grid().size()).toList();
    for (int compute = 0; compute < plan.computes().size(); compute++) {
      for (int patch : plan.computes().get(compute).patches()) {
        users.get(patch).add(compute);
      }
    }
    for (int patch = 0; patch < users.size(); patch++) {
      routes.patches().add(patches.at(patch));
      routes.computesOf().add(computes.section(users.get(patch).build().toArray()));
      routes.forcesTo().add(patches.at(patch)::forces);
    }
  }

  private void createPmeChares(
      Job job, ReadOnly<SimulationPlan> sharedPlan, ReadOnly<ChareRoutes> sharedRoutes) {
    ChareArray<ChargeSpreader> spreaders =
        job.createArray(
            ChargeSpreader.class,
            plan.grid().shape(),
            InPlace.factory(patch -> new ChargeSpreaderChare(sharedPlan, sharedRoutes, patch)));
    ChareArray<PmeSlab> slabs =
        job.createArray(
            PmeSlab.class,
            Shape.of(plan.requirePmeGrid().slabs()),
            InPlace.factory(slab -> new PmeSlabChare(sharedPlan, sharedRoutes, slab)));
    addWithPriority(spreaders, routes.spreaders());
    addWithPriority(slabs, routes.slabs());
    toForces.add(spreaders.all()::extend);
    toForces.add(slabs.all()::extend);
  }

  private static <P> void addWithPriority(ChareArray<P> chares, List<P> proxies) {
    for (int index = 0; index < chares.shape().size(); index++) {
      proxies.add(Priority.of(PME_PRIORITY, chares.at(index)));
    }
  }

  /** The schedule of the latest plan. */
  StepSchedule schedule() {
    return latestPlan.get().schedule();
  }

  /** Makes the plan for the stages that follow a pause. */
  void planMore(List<ScriptStage> stages) {
    ReadOnly<SimulationPlan> before = latestPlan;
    PackedStages packed =
        PackedStages.of(stages, array -> sharedArrays.computeIfAbsent(array, job::readOnly));
    latestPlan = job.readOnlyInPlace(() -> before.get().continuedWith(packed.unpack()));
    addsSteps = schedule().totalSteps() > before.get().schedule().totalSteps();
  }

  /** Sends the latest plan to the chares, which all wait at the pause. */
  void goOn() {
    toIntegrators.forEach(entry -> entry.accept(latestPlan));
    if (addsSteps) {
      toForces.forEach(entry -> entry.accept(latestPlan));
    }
  }

  EarlyResults early() {
    return new EarlyResults(earlyResults, earlyFrames);
  }

  void restore(EarlyResults early) {
    earlyResults.putAll(early.results());
    earlyFrames.putAll(early.frames());
  }

  /** Waits for the result of a pause, or of a step for which {@code StepSchedule.records} holds. */
  GlobalIntegrator.StepResult awaitResult(StageStep stageStep) {
    while (!earlyResults.containsKey(stageStep.number())) {
      GlobalIntegrator.StepResult result = routes.results().take();
      earlyResults.put(result.stageStepNumber(), result);
    }
    return requireNonNull(earlyResults.remove(stageStep.number()));
  }

  /** Waits for every patch's atoms at a step that writes a frame, and puts them together. */
  SystemState awaitState(StageStep stageStep, GlobalIntegrator.StepResult result) {
    List<AtomSet> parts =
        earlyFrames.computeIfAbsent(stageStep.number(), number -> new ArrayList<>());
    while (parts.size() < plan.grid().size()) {
      ChareRoutes.PatchFrame frame = routes.frames().take();
      earlyFrames
          .computeIfAbsent(frame.stageStepNumber(), number -> new ArrayList<>())
          .add(frame.atoms());
    }
    earlyFrames.remove(stageStep.number());
    SystemState state =
        new SystemState(stageStep.step(), perAtom(), perAtom(), result.cell(), result.strainRate());
    for (AtomSet part : parts) {
      scatter(part.ids(), part.positions(), state.positions());
      scatter(part.ids(), part.velocities(), state.velocities());
    }
    return state;
  }

  /** Waits for the forces of the first step, three components for each atom. */
  double[] awaitFirstForces() {
    double[] all = perAtom();
    double[] positions = perAtom();
    for (int patch = 0; patch < plan.grid().size(); patch++) {
      ChareRoutes.InitialForces part = requireNonNull(routes.firstForces()).take();
      scatter(part.ids(), part.forces(), all);
      scatter(part.ids(), part.positions(), positions);
    }
    if (plan.pmeGrid() != null) {
      RigidPairCorrections.addForces(plan.dynamics(), nonbonded, positions, all);
    }
    return all;
  }

  private double[] perAtom() {
    return new double[3 * plan.dynamics().system().atoms().count()];
  }

  private static void scatter(int[] ids, double[] bySlot, double[] byAtom) {
    for (int slot = 0; slot < ids.length; slot++) {
      System.arraycopy(bySlot, 3 * slot, byAtom, 3 * ids[slot], 3);
    }
  }
}
