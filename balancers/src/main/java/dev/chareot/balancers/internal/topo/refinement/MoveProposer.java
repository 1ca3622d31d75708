package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.graph.CsrIndex;
import dev.chareot.balancers.internal.graph.MulticastNets;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MachineShape;

/** Draws processors that a chare might do well on. */
final class MoveProposer {
  /** One draw in so many goes a step further, which is the only way to reach an idle processor. */
  private static final int WANDER_ODDS = 16;

  private final IncrementalPlacement placement;
  private final CsrGraph sketch;
  private final MulticastNets nets;
  private final MachineShape shape;
  private final FastRandom dice;

  MoveProposer(IncrementalPlacement placement, FastRandom dice) {
    this.placement = placement;
    this.dice = dice;
    sketch = placement.model().traffic().sketch();
    nets = placement.model().traffic().nets();
    shape = placement.model().shape();
  }

  /** A processor at or next to one that the chare talks to; perhaps its own. */
  int destination(int chare) {
    int processor = placement.processorOf(acquaintance(chare));
    return dice.below(WANDER_ODDS) == 0 ? nextDoor(processor) : processor;
  }

  /** A processor one step from the given one. */
  int nextDoor(int processor) {
    return shape.step(processor, dice.below(shape.directions()));
  }

  /** A fellow member's processor already gets the multicast, so it is as good as the root's. */
  private int acquaintance(int chare) {
    int degree = sketch.degree(chare);
    if (degree == 0) {
      return chare;
    }
    CsrIndex joined = nets.joined();
    int memberships = nets.size() == 0 ? 0 : joined.size(chare);
    if (memberships > 0 && dice.below(degree + 1) <= memberships) {
      int net = joined.item(chare, dice.below(memberships));
      int[] members = nets.members()[net];
      int rank = dice.below(members.length + 1);
      return rank == members.length ? nets.roots()[net] : members[rank];
    }
    return sketch.neighbours()[sketch.starts()[chare] + dice.below(degree)];
  }
}
