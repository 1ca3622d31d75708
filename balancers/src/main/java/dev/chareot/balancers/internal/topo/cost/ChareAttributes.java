package dev.chareot.balancers.internal.topo.cost;

/**
 * The loads, pins and current processors of the chares, or of clusters of them.
 *
 * @param homes where each is now
 * @param migrationPenalties the cost of being anywhere but at home, in the unit of traffic costs
 */
public record ChareAttributes(
    double[] loads, boolean[] pinned, int[] homes, double[] migrationPenalties) {
  /** Merges chares. Those of a cluster share their home if it matters, and none is pinned. */
  ChareAttributes contract(int[] clusterOf, int count) {
    ChareAttributes merged =
        new ChareAttributes(
            new double[count], new boolean[count], new int[count], new double[count]);
    for (int chare = 0; chare < clusterOf.length; chare++) {
      int cluster = clusterOf[chare];
      merged.loads[cluster] += loads[chare];
      merged.pinned[cluster] |= pinned[chare];
      merged.homes[cluster] = homes[chare];
      merged.migrationPenalties[cluster] += migrationPenalties[chare];
    }
    return merged;
  }
}
