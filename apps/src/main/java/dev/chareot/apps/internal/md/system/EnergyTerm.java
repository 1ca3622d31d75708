package dev.chareot.apps.internal.md.system;

/** The parts of the potential energy that the log reports separately. */
public enum EnergyTerm {
  BOND,
  /** Includes Urey-Bradley terms. */
  ANGLE,
  /** Includes CMAP. */
  DIHEDRAL,
  IMPROPER,
  ELECT,
  VDW
}
