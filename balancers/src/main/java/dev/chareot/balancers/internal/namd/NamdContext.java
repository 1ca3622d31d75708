package dev.chareot.balancers.internal.namd;

import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.HopDistanceCache;
import dev.chareot.balancers.internal.assignment.ProcessorNeighbours;
import dev.chareot.balancers.internal.graph.ChareAdjacency;
import dev.chareot.balancers.internal.graph.MulticastNets;
import java.util.BitSet;

/** The indexes of one problem that every {@link CandidateMapping} shares. */
record NamdContext(
    Problem problem,
    ChareAdjacency adjacency,
    BitSet patches,
    int[][] neighbours,
    HopDistanceCache hops) {
  static NamdContext of(Problem problem) {
    ChareAdjacency adjacency = ChareAdjacency.of(problem.graph());
    return new NamdContext(
        problem,
        adjacency,
        PatchClassifier.patches(problem.graph(), adjacency.nets()),
        ProcessorNeighbours.of(problem.machine()),
        new HopDistanceCache(problem.machine()));
  }

  MulticastNets nets() {
    return adjacency.nets();
  }

  boolean isMovableCompute(int chare) {
    return !patches.get(chare) && !problem.graph().isPinned(chare);
  }
}
