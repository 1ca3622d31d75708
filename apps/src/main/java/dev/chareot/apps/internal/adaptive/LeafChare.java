package dev.chareot.apps.internal.adaptive;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.ChareMap;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import java.util.Optional;

/**
 * One leaf of the mesh, keyed by its left edge. A leaf can then compute the next leaf's key
 * whatever that leaf's level, so there are no neighbour lists to repair when the mesh changes.
 *
 * <p>A leaf splits at the start of a step: it keeps its left half and inserts the right. Siblings
 * merge at the end of one: the left proposes, and the right sends its cells and deletes itself. The
 * left is the only sender to the right's key and waits for the reply, so nothing is sent to a leaf
 * that is gone.
 */
@TypeTag("adaptive.leaf-chare")
final class LeafChare extends Chare implements Leaf {
  /** The number of steps, and the callbacks that receive the final totals. */
  record RunParameters(int steps, Callback<MeshTotals> totals, Callback<Double> mass) {}

  @MemberTag(1)
  private final ReadOnly<RunParameters> parameters;

  @MemberTag(2)
  private final Gather<Flux> fluxes = gather(1, this::advance);

  @MemberTag(3)
  private final Gather<Optional<MeshSegment>> mergeReplies = gather(1, this::merge);

  @MemberTag(4)
  private MeshSegment segment;

  LeafChare(MeshSegment segment, ReadOnly<RunParameters> parameters) {
    this.segment = segment;
    this.parameters = parameters;
  }

  @Override
  protected void onCreate() {
    beginStep();
  }

  @Override
  protected void onResume() {
    if (currentStep() < parameters.get().steps() && segment.needsSplit()) {
      MeshSegment right = segment.rightHalf();
      leaves().insert(right.start(), new LeafChare(right, parameters));
      segment = segment.leftHalf();
    }
    beginStep();
  }

  @Override
  public void flux(int step, Flux flux) {
    fluxes.add(step, flux);
  }

  @Override
  public void mergeReply(int step, Optional<MeshSegment> sibling) {
    mergeReplies.add(step, sibling);
  }

  @Override
  protected double[] position() {
    return new double[] {segment.start()};
  }

  private void beginStep() {
    if (currentStep() == parameters.get().steps()) {
      contribute(MeshTotals.Sum.INSTANCE, segment.totals(), parameters.get().totals());
      contribute(Reducers.EXACT_SUM, segment.mass(), parameters.get().mass());
      return;
    }
    Flux flux = new Flux(segment.outflow(), segment.start(), segment.level(), proposesMerge());
    leaves().at(segment.next()).flux(currentStep(), flux);
    fluxes.expect(currentStep());
  }

  @MemberTag(6)
  private void advance(int step, List<Flux> received) {
    Flux flux = received.get(0);
    boolean proposed = proposesMerge();
    boolean accepts = flux.proposesMerge() && flux.level() == segment.level() && segment.mayMerge();
    segment = segment.advance(flux.density());
    declareLoad(MeshSegment.CELLS);
    if (flux.proposesMerge()) {
      leaves()
          .at(flux.sender())
          .mergeReply(step, accepts ? Optional.of(segment) : Optional.empty());
    }
    if (accepts) {
      destroy();
    } else if (proposed) {
      mergeReplies.expect(step);
    } else {
      sync();
    }
  }

  @MemberTag(5)
  @SuppressWarnings("UnusedVariable") // A gather's handler always takes the step.
  private void merge(int step, List<Optional<MeshSegment>> reply) {
    segment = reply.get(0).map(segment::merge).orElse(segment);
    sync();
  }

  private boolean proposesMerge() {
    return segment.isLeftHalf() && segment.mayMerge();
  }

  private ChareMap<Integer, Leaf> leaves() {
    return map(Leaf.class);
  }
}
