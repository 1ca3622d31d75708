package dev.chareot.apps.internal.stencil;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One cubic block of the grid. In each step it exchanges halos with its neighbours, and then does a
 * Jacobi relaxation.
 */
@TypeTag("stencil.block-chare")
final class BlockChare extends Chare implements Block {
  private static final double[] NOT_STARTED = {};

  @MemberTag(1)
  private final ReadOnly<StencilPlan> plan;

  @MemberTag(2)
  private final Callback<Double> overlap;

  @MemberTag(3)
  private final Callback<Long> checksum;

  @MemberTag(4)
  private final Gather<double[]> halos;

  @MemberTag(5)
  private double[] values = NOT_STARTED;

  BlockChare(ReadOnly<StencilPlan> plan, Callback<Double> overlap, Callback<Long> checksum) {
    this.plan = plan;
    this.overlap = overlap;
    this.checksum = checksum;
    this.halos = gather(plan.get().kernel().neighbours(), this::relax);
  }

  @Override
  protected void onCreate() {
    values = indexing().firstValues();
    onResume();
  }

  @Override
  protected void onResume() {
    if (currentStep() < plan.get().steps()) {
      sendFaces();
      halos.expect(currentStep());
    } else {
      BlockIndexing indexing = indexing();
      contribute(Reducers.EXACT_SUM, indexing.overlap(values), overlap);
      contribute(Reducers.SUM_LONG, indexing.checksum(values), checksum);
    }
  }

  @Override
  public void halo(int step, int neighbour, double[] face) {
    halos.add(step, neighbour, face);
  }

  @Override
  protected double[] position() {
    return IntStream.of(plan.get().chares().coordinatesOf(index())).asDoubleStream().toArray();
  }

  private void sendFaces() {
    StencilKernel kernel = plan.get().kernel();
    ChareArray<Block> blocks = array(Block.class);
    for (int neighbour = 0; neighbour < kernel.neighbours(); neighbour++) {
      blocks
          .at(blocks.shape().neighbour(index(), kernel.direction(neighbour)))
          .halo(currentStep(), kernel.opposite(neighbour), kernel.face(values, neighbour));
    }
  }

  @MemberTag(6)
  private void relax(int step, List<double[]> faces) {
    int sweeps = plan.get().sweeps(index(), step);
    plan.get().kernel().relax(values, faces, sweeps);
    declareLoad((double) sweeps * values.length);
    sync();
  }

  private BlockIndexing indexing() {
    return new BlockIndexing(plan.get().chares(), index(), plan.get().kernel().side());
  }
}
