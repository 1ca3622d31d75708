package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.graph.Groups;
import dev.chareot.balancers.internal.topo.cost.Graph;
import dev.chareot.balancers.internal.topo.cost.Nets;
import dev.chareot.balancers.internal.topo.cost.Placement;
import dev.chareot.balancers.internal.topo.cost.Shape;
import java.util.SplittableRandom;

/** Draws processors that a chare might do well on. */
final class Proposals {
  /** One draw in so many goes a step further, which is the only way to reach an idle processor. */
  private static final int WANDER_ODDS = 8;

  private final Placement placement;
  private final Graph sketch;
  private final Nets nets;
  private final Shape shape;
  private final SplittableRandom random;

  Proposals(Placement placement, SplittableRandom random) {
    this.placement = placement;
    this.random = random;
    sketch = placement.model().traffic().sketch();
    nets = placement.model().traffic().nets();
    shape = placement.model().shape();
  }

  /** A processor at or next to one that the chare talks to; perhaps its own. */
  int destination(int chare) {
    int processor = placement.processorOf(acquaintance(chare));
    return below(WANDER_ODDS) == 0 ? shape.step(processor, below(shape.directions())) : processor;
  }

  /** A number from 0 up to the bound, without the division that an exactly even draw takes. */
  int below(int bound) {
    return (int) ((Integer.toUnsignedLong(random.nextInt()) * bound) >>> Integer.SIZE);
  }

  /** A fellow member's processor already gets the multicast, so it is as good as the root's. */
  private int acquaintance(int chare) {
    int degree = sketch.degree(chare);
    if (degree == 0) {
      return chare;
    }
    Groups joined = nets.joined();
    int memberships = joined.size(chare);
    if (memberships > 0 && below(degree + 1) <= memberships) {
      int net = joined.item(chare, below(memberships));
      int[] members = nets.members()[net];
      int rank = below(members.length + 1);
      return rank == members.length ? nets.roots()[net] : members[rank];
    }
    return sketch.neighbours()[sketch.starts()[chare] + below(degree)];
  }
}
