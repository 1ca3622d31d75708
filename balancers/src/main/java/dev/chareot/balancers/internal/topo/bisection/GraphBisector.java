package dev.chareot.balancers.internal.topo.bisection;

/** A method of dividing a region's chares between the two halves of its box. */
interface GraphBisector {
  /**
   * The side of each vertex.
   *
   * @param chares the chare that each of the problem's vertices stands for
   * @param axis the machine's axis that is being cut
   */
  byte[] split(BisectionProblem bisection, int[] chares, int axis);
}
