package dev.chareot.apps.internal.md.system;

/** How pairs are counted for the van der Waals energy that switching and the cutoff leave out. */
public enum TailCorrection {
  /** That energy stays out. */
  NONE,
  /** The mean of the pairs that interact, times the squared number of atoms that do. */
  MEAN_PAIR,
  /** The sum over all pairs, with each atom also paired with itself. */
  ALL_PAIRS
}
