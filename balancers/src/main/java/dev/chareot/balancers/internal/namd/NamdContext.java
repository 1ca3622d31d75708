package dev.chareot.balancers.internal.namd;

import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.HopDistanceCache;
import dev.chareot.balancers.internal.assignment.ProcessorNeighbours;
import dev.chareot.balancers.internal.graph.ChareAdjacency;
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
    ChareAdjacency wiring = new ChareAdjacency(problem.graph());
    return new NamdContext(
        problem,
        wiring,
        PatchClassifier.patches(problem.graph(), wiring),
        ProcessorNeighbours.of(problem.machine()),
        new HopDistanceCache(problem.machine()));
  }

  boolean isMovableCompute(int chare) {
    return !patches.get(chare) && !problem.graph().isPinned(chare);
  }
}
