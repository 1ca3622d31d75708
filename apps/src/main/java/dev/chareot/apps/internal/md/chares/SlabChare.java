package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.apps.internal.md.pme.Block;
import dev.chareot.apps.internal.md.pme.Planes;
import dev.chareot.apps.internal.md.pme.SlabPlanes;
import dev.chareot.apps.internal.md.pme.SlabSheets;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some of the planes of PME's grid and, between the two transposes, some of its spectrum. */
@TypeTag("md.slab-chare")
final class SlabChare extends MeshChare implements Slab {
  /** The cost of a grid point, in nonbonded pairs. */
  private static final int PAIRS_PER_POINT = 3;

  @MemberTag(3)
  private final Gather<Planes> fromPatches;

  @MemberTag(4)
  private final Gather<Block> forward;

  @MemberTag(5)
  private final Gather<Block> backward;

  @MemberTag(6)
  private List<Planes> charges = List.of();

  @MemberTag(7)
  private Tally tally = new Tally();

  private transient @Nullable SlabPlanes planes;
  private transient @Nullable SlabSheets sheets;

  SlabChare(ReadOnly<Model> model, ReadOnly<Wiring> wiring, int slab) {
    super(model, wiring);
    this.fromPatches = gather(mesh().patchesOf()[slab].length, this::transform);
    this.forward = gather(mesh().slabs(), this::solve);
    this.backward = gather(mesh().slabs(), this::answer);
  }

  @Override
  void begin(int step) {
    fromPatches.expect(step);
  }

  @Override
  protected double[] position() {
    return mesh().centre(index());
  }

  @Override
  public void charges(int step, Planes part) {
    fromPatches.add(step, Arrays.binarySearch(mesh().patchesOf()[index()], part.patch()), part);
  }

  @MemberTag(8)
  private void transform(int step, List<Planes> parts) {
    charges = new ArrayList<>(parts);
    for (Block block : planes().forward(charges)) {
      wiring.get().slabs().get(block.sheetsOf()).spectrum(step, block);
    }
    forward.expect(step);
  }

  @Override
  public void spectrum(int step, Block block) {
    forward.add(step, block.planesOf(), block);
  }

  @MemberTag(10)
  private void solve(int step, List<Block> blocks) {
    if (sheets == null) {
      sheets = new SlabSheets(mesh(), index());
    }
    tally = sheets.solve(blocks, model.get().timeline().demand(step).virial());
    for (Block block : blocks) {
      wiring.get().slabs().get(block.planesOf()).solved(step, block);
    }
    backward.expect(step);
  }

  @Override
  public void solved(int step, Block block) {
    backward.add(step, block.sheetsOf(), block);
  }

  /** The slab's energy rides with the first answer, so that it needs no reduction of its own. */
  @MemberTag(9)
  private void answer(int step, List<Block> blocks) {
    planes().backward(blocks, charges);
    for (Planes part : charges) {
      wiring.get().spreaders().get(part.patch()).potential(step, part, tally);
      tally = new Tally();
    }
    charges = List.of();
    finish((double) PAIRS_PER_POINT * planes().size());
  }

  private SlabPlanes planes() {
    if (planes == null) {
      planes = new SlabPlanes(mesh(), index());
    }
    return planes;
  }
}
