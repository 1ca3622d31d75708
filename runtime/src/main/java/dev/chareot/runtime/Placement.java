package dev.chareot.runtime;

/** The first mapping of each dense array. */
public enum Placement {
  /** Cuts index order into equal runs, and ignores the topology. */
  BLOCK,
  /** Deals the same number of chares to each processor, in an order drawn from the seed. */
  RANDOM,
  /** Deals chares to the processors in turn. */
  ROUND_ROBIN
}
