package dev.chareot.balancers.internal.topo.bisection;

/** A box of processors, and the chares that will end up somewhere in it. */
final class BisectionRegion {
  final ProcessorBox box;
  final int[] chares;

  /** The bytes shared with regions that have been split in this round. */
  double attachment;

  /** Whether the region has yet to be split in this round. */
  boolean pending;

  BisectionRegion(ProcessorBox box, int[] chares) {
    this.box = box;
    this.chares = chares;
  }
}
