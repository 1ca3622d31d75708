package dev.chareot.balancers.internal.topo.bisection;

/** A box of processors, and the chares that will end up somewhere in it. */
final class Region {
  final Box box;
  final int[] chares;
  final int[] pinned;

  /** The bytes shared with regions that have been split in this round. */
  double attachment;

  /** Whether the region has yet to be split in this round. */
  boolean due;

  Region(Box box, int[] chares, int[] pinned) {
    this.box = box;
    this.chares = chares;
    this.pinned = pinned;
  }
}
