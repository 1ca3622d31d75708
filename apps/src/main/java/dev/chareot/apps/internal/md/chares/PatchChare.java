package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.decomposition.AtomOwnership;
import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.ClusterOrder;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.apps.internal.md.dynamics.Directive;
import dev.chareot.apps.internal.md.dynamics.Moment;
import dev.chareot.apps.internal.md.dynamics.Mover;
import dev.chareot.apps.internal.md.dynamics.StepForces;
import dev.chareot.apps.internal.md.dynamics.Timeline;
import dev.chareot.apps.internal.md.dynamics.UnstableException;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.Forces;
import dev.chareot.apps.internal.md.forces.MeshForces;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.system.Lattice;
import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Owns the atoms of a box of space, and moves them. */
@TypeTag("md.patch-chare")
final class PatchChare extends Chare implements Patch {
  /** The cost of moving an atom, in nonbonded pairs. */
  private static final int PAIRS_PER_ATOM = 10;

  @MemberTag(1)
  private final ReadOnly<Model> model;

  @MemberTag(2)
  private final ReadOnly<Wiring> wiring;

  @MemberTag(3)
  private final Callback<List<Controller.Report>> toController;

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
  private Moment moment;

  @MemberTag(9)
  private double[] stretch = Lattice.UNSTRETCHED;

  @MemberTag(10)
  private double[] strainRate = new double[3];

  @MemberTag(11)
  private @Nullable ForceSum sum;

  @MemberTag(12)
  private @Nullable MeshForces mesh;

  private transient @Nullable Snapshot snapshot;
  private transient @Nullable Mover mover;

  PatchChare(
      ReadOnly<Model> model,
      ReadOnly<Wiring> wiring,
      Controller controller,
      int patch,
      AtomSet atoms) {
    this.model = model;
    this.wiring = wiring;
    this.toController = controller::reports;
    this.block = model.get().grid().block(patch, -1);
    this.arrivals = gather(block.length, this::adopt);
    this.atoms = atoms;
    this.moment = model.get().timeline().start();
  }

  @Override
  protected void onCreate() {
    guarded(() -> mover().shape(moment.step()));
    adopt(0, List.of(atoms));
  }

  @Override
  protected void onResume() {
    if (timeline().exchangesAtoms(currentStep())) {
      exchangeAtoms();
    } else {
      sendPositions();
    }
  }

  @Override
  protected void afterMove() {
    moment = timeline().again(moment);
  }

  @Override
  protected double[] position() {
    return model.get().grid().centre(index());
  }

  private void exchangeAtoms() {
    int step = currentStep();
    Model run = model.get();
    int[] leader = run.physics().system().groupLeader();
    List<AtomSet> dealt =
        AtomOwnership.afterCycle(atoms, stretch, index(), block, run.grid(), leader);
    for (int i = 0; i < block.length; i++) {
      if (block[i] == index()) {
        arrivals.add(step, i, dealt.get(i));
      } else {
        wiring.get().patches().get(block[i]).immigrants(step, index(), dealt.get(i));
      }
    }
    arrivals.expect(step);
  }

  @Override
  public void immigrants(int step, int from, AtomSet newcomers) {
    arrivals.add(step, Arrays.binarySearch(block, from), newcomers);
  }

  @MemberTag(13)
  private void adopt(int step, List<AtomSet> parts) {
    atoms = ClusterOrder.sort(AtomSet.join(parts), model.get().kernel().clusterWidth());
    atomsSince = step;
    snapshot = null;
    mover = null;
    sendPositions();
  }

  private void sendPositions() {
    Model run = model.get();
    int step = currentStep();
    run.grid()
        .strayAtom(index(), atoms.positions(), stretch, run.cutoff())
        .ifPresent(this::stopForStray);
    if (snapshot == null) {
      snapshot = new Snapshot(index(), atomsSince, atoms.ids(), atoms.positions());
    }
    snapshot.setStretch(stretch);
    run.kernel().prepare(step, snapshot);
    if (run.usesMesh(step)) {
      wiring.get().spreaders().get(index()).positions(step, snapshot);
    }
    wiring.get().computesOf().get(index()).all().positions(step, snapshot);
  }

  private void stopForStray(int slot) {
    boolean shrunk = Arrays.stream(stretch).anyMatch(factor -> factor * PatchGrid.SHRINKAGE < 1);
    abort(UnstableException.outranMargin(atoms.ids()[slot], moment.step(), shrunk).getMessage());
  }

  @Override
  public void forces(Forces total) {
    sum = (ForceSum) total;
    moveIfComplete();
  }

  @Override
  public void meshForces(MeshForces forces) {
    mesh = forces;
    moveIfComplete();
  }

  private void moveIfComplete() {
    if (sum == null || (mesh == null && model.get().usesMesh(currentStep()))) {
      return;
    }
    StepForces forces = new StepForces(sum, mesh);
    Channel<Wiring.PatchForces> firstForces = wiring.get().firstForces();
    if (currentStep() == 0 && firstForces != null) {
      firstForces.send(
          new Wiring.PatchForces(atoms.ids(), atoms.positions().clone(), mover().total(forces)));
    }
    declareLoad((double) PAIRS_PER_ATOM * atoms.count());
    guarded(() -> passMoments(forces));
  }

  @Override
  public void proceed(Directive directive) {
    StepForces forces = new StepForces(requireNonNull(sum), mesh);
    if (directive instanceof Directive.Couple couple) {
      strainRate = couple.strainRate();
    }
    guarded(
        () -> {
          mover().obey(moment, forces, directive);
          if (leave(forces)) {
            passMoments(forces);
          }
        });
  }

  /** Goes through this step's moments, until one waits for a directive or the step is over. */
  private void passMoments(StepForces forces) {
    do {
      mover().arrive(moment, forces);
      if (timeline().frames(moment)) {
        wiring.get().frames().send(new Wiring.Frame(moment.number(), mover().frame(moment)));
      }
      if (timeline().reports(moment)) {
        Controller.Report report =
            new Controller.Report(moment.number(), index(), mover().measure(moment, forces));
        contribute(Reducers.concat(), List.of(report), toController);
      }
    } while (!timeline().steers(moment) && leave(forces));
  }

  /** Turns to the next moment, and says whether it belongs to the same step. */
  private boolean leave(StepForces forces) {
    Moment now = moment;
    Moment next = timeline().after(now);
    if (next == null) {
      return false;
    }
    if (!now.last()) {
      if (!timeline().minimizes(now)) {
        mover().advance(now, forces, strainRate);
        stretch = mover().stretch();
      }
      forces.sum().recycle();
      sum = null;
      mesh = null;
      sync();
    }
    moment = next;
    return now.last();
  }

  private void guarded(Runnable work) {
    try {
      work.run();
    } catch (UnstableException unstable) {
      abort(unstable.getMessage());
    }
  }

  private Mover mover() {
    if (mover == null || !mover.serves(moment)) {
      atoms = atoms.remembering(timeline().minimizes(moment));
      mover = new Mover(model.get().physics(), moment, atoms, stretch);
    }
    return mover;
  }

  private Timeline timeline() {
    return model.get().timeline();
  }
}
