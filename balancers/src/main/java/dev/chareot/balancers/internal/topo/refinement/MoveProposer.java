package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.graph.CsrIndex;
import dev.chareot.balancers.internal.graph.MulticastNets;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.TopologyShape;

/** Draws the destinations that the annealer tries for a chare. */
final class MoveProposer {
  /** One draw in so many goes a step further, which is the only way to reach an idle processor. */
  private static final int EXTRA_STEP_ODDS = 16;

  private static final int DRAWS_FOR_COPIES = 3;

  private final IncrementalPlacement placement;
  private final CsrGraph starGraph;
  private final MulticastNets nets;
  private final TopologyShape shape;
  private final FastRandom fastRandom;
  private int draws = 1;

  MoveProposer(IncrementalPlacement placement, FastRandom fastRandom) {
    this.placement = placement;
    this.fastRandom = fastRandom;
    starGraph = placement.model().traffic().starGraph();
    nets = placement.model().traffic().nets();
    shape = placement.model().shape();
  }

  /**
   * From now on a member of multicasts draws a few times for a processor that gets them all
   * already. Load then finds the ways that are free, which are few.
   */
  void preferCopies() {
    draws = nets.size() > 0 ? DRAWS_FOR_COPIES : 1;
  }

  /** A processor at or next to one that the chare talks to; perhaps its own. */
  int destination(int chare) {
    int processor = placement.processorOf(randomPeer(chare));
    for (int draw = 1; draw < draws && addsACopyOrStays(chare, processor); draw++) {
      processor = placement.processorOf(randomPeer(chare));
    }
    return fastRandom.below(EXTRA_STEP_ODDS) == 0 ? adjacentProcessor(processor) : processor;
  }

  /** A processor one step from the given one. */
  int adjacentProcessor(int processor) {
    return shape.step(processor, fastRandom.below(shape.directions()));
  }

  /** Whether a processor is a poor destination for a member of multicasts. */
  private boolean addsACopyOrStays(int chare, int processor) {
    CsrIndex joined = nets.joined();
    for (int i = joined.starts()[chare]; i < joined.starts()[chare + 1]; i++) {
      if (processor == placement.processorOf(chare)
          || placement.membersOn(joined.items()[i], processor) == 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * A random chare that this one communicates with. Another member of its multicast counts too,
   * since that member's processor already gets the data and so is as good as the root's.
   */
  private int randomPeer(int chare) {
    int degree = starGraph.degree(chare);
    if (degree == 0) {
      return chare;
    }
    CsrIndex joined = nets.joined();
    int memberships = nets.size() == 0 ? 0 : joined.size(chare);
    if (memberships > 0 && fastRandom.below(degree + 1) <= memberships) {
      int net = joined.item(chare, fastRandom.below(memberships));
      int[] members = nets.members()[net];
      int rank = fastRandom.below(members.length + 1);
      return rank == members.length ? nets.roots()[net] : members[rank];
    }
    return starGraph.neighbours()[starGraph.starts()[chare] + fastRandom.below(degree)];
  }
}
