package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.forces.MeshForces;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.apps.internal.md.pme.PatchMesh;
import dev.chareot.apps.internal.md.pme.Planes;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts one patch's charges on PME's grid, and takes its forces off it. */
@TypeTag("md.spreader-chare")
final class SpreaderChare extends MeshChare implements Spreader {
  /** The cost of each grid point that an atom touches, in nonbonded pairs. */
  private static final double PAIRS_PER_POINT = 0.4;

  @MemberTag(3)
  private final Gather<Snapshot> input;

  @MemberTag(4)
  private final Gather<Planes> answers;

  @MemberTag(5)
  private @Nullable Snapshot atoms;

  @MemberTag(6)
  private Tally tally = new Tally();

  private transient @Nullable PatchMesh work;

  SpreaderChare(ReadOnly<Model> model, ReadOnly<Wiring> wiring, int patch) {
    super(model, wiring);
    this.input = gather(1, this::spread);
    this.answers = gather(mesh().slabsOf()[patch].length, this::interpolate);
  }

  @Override
  void begin(int step) {
    input.expect(step);
  }

  @Override
  protected double[] position() {
    return model.get().grid().centre(index());
  }

  @Override
  public void positions(int step, Snapshot snapshot) {
    input.add(step, model.get().mirrors().of(step, snapshot));
  }

  @MemberTag(7)
  private void spread(int step, List<Snapshot> inputs) {
    atoms = inputs.get(0);
    for (Planes planes : work(atoms).spread()) {
      wiring.get().slabs().get(planes.slab()).charges(step, planes);
    }
    answers.expect(step);
  }

  @Override
  public void potential(int step, Planes planes, Tally passedOn) {
    tally.add(passedOn);
    answers.add(step, planes);
  }

  @MemberTag(8)
  private void interpolate(int step, List<Planes> potential) {
    Snapshot patch = requireNonNull(atoms);
    wiring
        .get()
        .patches()
        .get(index())
        .meshForces(new MeshForces(work(patch).forces(potential), tally));
    atoms = null;
    tally = new Tally();
    finish(PAIRS_PER_POINT * Math.pow(mesh().order(), 3) * patch.count());
  }

  private PatchMesh work(Snapshot patch) {
    if (work == null || !work.serves(patch)) {
      work = new PatchMesh(mesh(), patch, work);
    }
    return work;
  }
}
