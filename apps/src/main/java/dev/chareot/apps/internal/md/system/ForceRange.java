package dev.chareot.apps.internal.md.system;

/** The force groups that multiple time stepping evaluates at different intervals. */
public enum ForceRange {
  /** Bonded terms, restraints and walls. */
  BONDED,
  /** Nonbonded pairs within the cutoff. */
  SHORT_RANGE,
  /** PME's reciprocal-space forces, with the corrections for excluded pairs. */
  LONG_RANGE
}
