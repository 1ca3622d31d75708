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
 * One leaf, keyed by its left edge. The key of the next leaf is then known whatever its level, so
 * the mesh changes with no list of neighbours to repair.
 *
 * <p>A leaf splits at the start of a step: it keeps its left half and inserts the right. Siblings
 * merge at the end of one: the left invites, and the right sends its cells and deletes itself. The
 * left is the only sender to the right's key and waits for the answer, so nothing is sent to a leaf
 * that is gone.
 */
@TypeTag("adaptive.leaf-chare")
final class LeafChare extends Chare implements Leaf {
  /** How far to go, and where to report. */
  record Errand(int steps, Callback<Census> census, Callback<Double> mass) {}

  @MemberTag(1)
  private final ReadOnly<Errand> errand;

  @MemberTag(2)
  private final Gather<Flow> flows = gather(1, this::advance);

  @MemberTag(3)
  private final Gather<Optional<Segment>> answers = gather(1, this::merge);

  @MemberTag(4)
  private Segment segment;

  LeafChare(Segment segment, ReadOnly<Errand> errand) {
    this.segment = segment;
    this.errand = errand;
  }

  @Override
  protected void onCreate() {
    beginStep();
  }

  @Override
  protected void onResume() {
    if (currentStep() < errand.get().steps() && segment.needsSplit()) {
      Segment right = segment.rightHalf();
      leaves().insert(right.start(), new LeafChare(right, errand));
      segment = segment.leftHalf();
    }
    beginStep();
  }

  @Override
  public void flow(int step, Flow flow) {
    flows.add(step, flow);
  }

  @Override
  public void answer(int step, Optional<Segment> sibling) {
    answers.add(step, sibling);
  }

  @Override
  protected double[] position() {
    return new double[] {segment.start()};
  }

  private void beginStep() {
    if (currentStep() == errand.get().steps()) {
      contribute(Census.Sum.INSTANCE, segment.census(), errand.get().census());
      contribute(Reducers.EXACT_SUM, segment.mass(), errand.get().mass());
      return;
    }
    Flow flow = new Flow(segment.outflow(), segment.start(), segment.level(), invites());
    leaves().at(segment.next()).flow(currentStep(), flow);
    flows.expect(currentStep());
  }

  @MemberTag(6)
  private void advance(int step, List<Flow> received) {
    Flow flow = received.get(0);
    boolean invited = invites();
    boolean accepts = flow.invites() && flow.level() == segment.level() && segment.mayMerge();
    segment = segment.advance(flow.density());
    declareLoad(Segment.CELLS);
    if (flow.invites()) {
      leaves().at(flow.sender()).answer(step, accepts ? Optional.of(segment) : Optional.empty());
    }
    if (accepts) {
      destroy();
    } else if (invited) {
      answers.expect(step);
    } else {
      sync();
    }
  }

  @MemberTag(5)
  @SuppressWarnings("UnusedVariable") // A gather's handler always takes the step.
  private void merge(int step, List<Optional<Segment>> answer) {
    segment = answer.get(0).map(segment::merge).orElse(segment);
    sync();
  }

  private boolean invites() {
    return segment.isLeftHalf() && segment.mayMerge();
  }

  private ChareMap<Integer, Leaf> leaves() {
    return map(Leaf.class);
  }
}
