package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.decomposition.AtomOwnership;
import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.ClusterOrder;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.dynamics.ControlCommand;
import dev.chareot.apps.internal.md.dynamics.DynamicsModel;
import dev.chareot.apps.internal.md.dynamics.PatchGroupForce;
import dev.chareot.apps.internal.md.dynamics.PatchIntegrator;
import dev.chareot.apps.internal.md.dynamics.StageStep;
import dev.chareot.apps.internal.md.dynamics.StepForces;
import dev.chareot.apps.internal.md.dynamics.StepSchedule;
import dev.chareot.apps.internal.md.dynamics.UnstableSimulationException;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.PatchForces;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.forces.PmeForces;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.GroupForce;
import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.SavedFields;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.Upgrade;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Owns the atoms in one box of space, and integrates their motion. */
@TypeTag("md.patch-chare")
final class PatchChare extends Chare implements Patch {
  /** The cost of integrating one atom, in nonbonded pairs. */
  private static final int PAIRS_PER_ATOM = 10;

  @MemberTag(1)
  private ReadOnly<SimulationPlan> plan;

  @MemberTag(2)
  private final ReadOnly<ChareRoutes> routes;

  @MemberTag(3)
  private final Callback<List<Controller.PatchReport>> toController;

  /** This patch and those around it, in ascending order. */
  @MemberTag(4)
  private final int[] block;

  @MemberTag(5)
  private final Gather<AtomSet> arrivals;

  @MemberTag(6)
  private AtomSet atoms;

  @MemberTag(7)
  private int atomsSince;

  @MemberTag(8)
  private StageStep stageStep;

  @MemberTag(9)
  private double[] cellScale = CellLattice.UNSCALED;

  @MemberTag(10)
  private double[] strainRate = new double[3];

  @MemberTag(11)
  private @Nullable ForceSum sum;

  @MemberTag(12)
  private @Nullable PmeForces pmeForces;

  @MemberTag(14)
  private long @Nullable [] groupCentre;

  private transient @Nullable PatchGroupForce groupForce;
  private transient @Nullable PatchPositions snapshot;
  private transient @Nullable PatchIntegrator integrator;

  PatchChare(
      ReadOnly<SimulationPlan> plan,
      ReadOnly<ChareRoutes> routes,
      Controller controller,
      int patch,
      AtomSet atoms) {
    this.plan = plan;
    this.routes = routes;
    this.toController = controller::reports;
    this.block = plan.get().grid().block(patch, -1);
    this.arrivals = gather(block.length, this::takeAtoms);
    this.atoms = atoms;
    this.stageStep = plan.get().schedule().start();
  }

  @Override
  protected void onCreate() {
    abortIfUnstable(() -> integrator().constrainInitialPositions(stageStep.step()));
    takeAtoms(0, List.of(atoms));
  }

  @Override
  protected void onResume() {
    if (schedule().exchangesAtoms(currentStep(), plan.get().grid().stepsPerExchange())) {
      exchangeAtoms();
    } else {
      sendPositions();
    }
  }

  @Override
  protected void afterMove() {
    stageStep = schedule().recompute(stageStep);
  }

  @Override
  protected double[] position() {
    return plan.get().grid().centre(index());
  }

  private void exchangeAtoms() {
    int step = currentStep();
    SimulationPlan constants = plan.get();
    int[] leader = constants.dynamics().migrationLeader();
    List<AtomSet> parts =
        AtomOwnership.redistribute(atoms, cellScale, index(), block, constants.grid(), leader);
    for (int i = 0; i < block.length; i++) {
      if (block[i] == index()) {
        arrivals.add(step, i, parts.get(i));
      } else {
        routes.get().patches().get(block[i]).migrateAtoms(step, index(), parts.get(i));
      }
    }
    arrivals.expect(step);
  }

  @Override
  public void migrateAtoms(int step, int from, AtomSet arrived) {
    arrivals.add(step, Arrays.binarySearch(block, from), arrived);
  }

  @MemberTag(13)
  private void takeAtoms(int step, List<AtomSet> parts) {
    atoms = ClusterOrder.sort(AtomSet.join(parts), plan.get().kernel().clusterWidth());
    atomsSince = step;
    snapshot = null;
    integrator = null;
    groupForce = null;
    sendPositions();
  }

  private void sendPositions() {
    SimulationPlan constants = plan.get();
    int step = currentStep();
    constants
        .grid()
        .strayAtom(index(), atoms.positions(), cellScale, constants.cutoff())
        .ifPresent(this::abortForStrayAtom);
    if (snapshot == null) {
      snapshot = new PatchPositions(index(), atomsSince, atoms.ids(), atoms.positions());
    }
    PatchGroupForce group = groupForce();
    if (group != null) {
      contribute(
          Reducers.SUM_LONG_ARRAY,
          group.shareOfCentre(cellScale),
          array(Patch.class).all()::groupCentre);
    }
    snapshot.setCellScale(cellScale);
    constants.kernel().prepare(step, snapshot);
    if (constants.usesPme(step)) {
      routes.get().spreaders().get(index()).positions(step, snapshot);
    }
    routes.get().computesOf().get(index()).all().positions(step, snapshot);
  }

  private void abortForStrayAtom(int slot) {
    boolean shrunk = Arrays.stream(cellScale).anyMatch(factor -> factor * PatchGrid.SHRINKAGE < 1);
    abort(
        UnstableSimulationException.marginExceeded(atoms.ids()[slot], stageStep.step(), shrunk)
            .getMessage());
  }

  @Override
  public void forces(PatchForces total) {
    sum = (ForceSum) total;
    moveIfComplete();
  }

  @Override
  public void pmeForces(PmeForces forces) {
    pmeForces = forces;
    moveIfComplete();
  }

  @Override
  public void groupCentre(long[] centre) {
    groupCentre = centre;
    moveIfComplete();
  }

  private void moveIfComplete() {
    if (sum == null || (pmeForces == null && plan.get().usesPme(currentStep()))) {
      return;
    }
    PatchGroupForce group = groupForce();
    if (group != null) {
      if (groupCentre == null) {
        return;
      }
      group.addTo(sum, stageStep.step(), groupCentre, cellScale);
      groupCentre = null;
    }
    StepForces forces = new StepForces(sum, pmeForces);
    Channel<ChareRoutes.InitialForces> firstForces = routes.get().firstForces();
    if (currentStep() == 0 && firstForces != null) {
      firstForces.send(
          new ChareRoutes.InitialForces(
              atoms.ids(), atoms.positions().clone(), integrator().total(stageStep, forces)));
    }
    declareLoad((double) PAIRS_PER_ATOM * atoms.count());
    abortIfUnstable(() -> runStageSteps(forces));
  }

  @Override
  public void command(ControlCommand command) {
    StepForces forces = new StepForces(requireNonNull(sum), pmeForces);
    if (command instanceof ControlCommand.ApplyCoupling coupling) {
      strainRate = coupling.strainRate();
    }
    abortIfUnstable(
        () -> {
          integrator().apply(stageStep, forces, command);
          if (advanceStageStep(forces)) {
            runStageSteps(forces);
          }
        });
  }

  @Override
  public void extend(ReadOnly<SimulationPlan> next) {
    plan = next;
    StepForces forces = new StepForces(requireNonNull(sum), pmeForces);
    advanceStageStep(forces);
    abortIfUnstable(() -> runStageSteps(forces));
  }

  /**
   * Runs the stage steps that share this step's forces, until one waits for a command or the step
   * is over.
   */
  private void runStageSteps(StepForces forces) {
    do {
      integrator().completeVelocities(stageStep, forces);
      if (schedule().writesFrame(stageStep)) {
        routes
            .get()
            .frames()
            .send(new ChareRoutes.PatchFrame(stageStep.number(), integrator().frame(stageStep)));
      }
      if (schedule().reports(stageStep)) {
        Controller.PatchReport report =
            new Controller.PatchReport(
                stageStep.number(), index(), integrator().measure(stageStep, forces));
        contribute(Reducers.concat(), List.of(report), toController);
      }
    } while (!schedule().needsCommand(stageStep) && advanceStageStep(forces));
  }

  /** Advances to the next stage step, and returns whether it shares this step's forces. */
  private boolean advanceStageStep(StepForces forces) {
    StageStep now = stageStep;
    StageStep next = schedule().after(now);
    if (next == null) {
      return false;
    }
    if (!now.last()) {
      if (!schedule().minimizes(now)) {
        integrator().advance(now, forces, strainRate);
        cellScale = integrator().cellScale();
      }
      forces.sum().recycle();
      sum = null;
      pmeForces = null;
      sync();
    }
    stageStep = next;
    return now.last();
  }

  private void abortIfUnstable(Runnable work) {
    try {
      work.run();
    } catch (UnstableSimulationException unstable) {
      abort(unstable.getMessage());
    }
  }

  private PatchIntegrator integrator() {
    if (integrator == null || !integrator.isFor(stageStep)) {
      atoms = atoms.withLineStartForces(schedule().minimizes(stageStep));
      integrator = new PatchIntegrator(plan.get().dynamics(), stageStep, atoms, cellScale);
    }
    return integrator;
  }

  private StepSchedule schedule() {
    return plan.get().schedule();
  }

  /** Null unless the job has a group force. */
  private @Nullable PatchGroupForce groupForce() {
    DynamicsModel dynamics = plan.get().dynamics();
    GroupForce group = dynamics.system().externalConstraints().groupForce();
    if (groupForce == null && group != null) {
      groupForce = new PatchGroupForce(dynamics, group, atoms);
    }
    return groupForce;
  }

  @Upgrade
  static void upgrade(SavedFields saved) {
    saved.add("groupCentre", null);
  }
}
