package dev.chareot.balancers.internal.topo.bisection;

/** A way to share chares between the halves of a box. */
interface GraphBisector {
  /**
   * The side of each vertex.
   *
   * @param chares the chare that each of the cut's vertices stands for
   * @param axis the machine's axis that is being cut
   */
  byte[] split(BisectionProblem cut, int[] chares, int axis);
}
