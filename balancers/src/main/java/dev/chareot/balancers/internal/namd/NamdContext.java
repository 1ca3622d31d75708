package dev.chareot.balancers.internal.namd;

import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.HopDistanceCache;
import dev.chareot.balancers.internal.assignment.ProcessorNeighbours;
import dev.chareot.balancers.internal.graph.ChareAdjacency;
import dev.chareot.balancers.internal.graph.MulticastNets;
import java.util.BitSet;

/** What every draft of one problem shares. */
@SuppressWarnings("ArrayRecordComponent") // Only read, and never compared.
record NamdContext(
    Problem problem,
    ChareAdjacency wiring,
    BitSet patches,
    int[][] neighbours,
    HopDistanceCache hops) {
  static NamdContext of(Problem problem) {
    ChareAdjacency wiring = ChareAdjacency.of(problem.graph());
    return new NamdContext(
        problem,
        wiring,
        PatchClassifier.patches(problem.graph(), wiring.nets()),
        ProcessorNeighbours.of(problem.machine()),
        new HopDistanceCache(problem.machine()));
  }

  MulticastNets nets() {
    return wiring.nets();
  }

  boolean isMovableCompute(int chare) {
    return !patches.get(chare) && !problem.graph().isPinned(chare);
  }
}
