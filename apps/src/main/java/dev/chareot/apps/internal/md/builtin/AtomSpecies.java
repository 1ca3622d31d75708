package dev.chareot.apps.internal.md.builtin;

/** The kinds of atom in the slab, with CHARMM's names, charges and masses. */
enum AtomSpecies {
  OXYGEN("TIP3", "OH2", "OT", -0.834, 15.9994),
  FIRST_HYDROGEN("TIP3", "H1", "HT", 0.417, 1.008),
  SECOND_HYDROGEN("TIP3", "H2", "HT", 0.417, 1.008),
  SODIUM("SOD", "SOD", "SOD", 1, 22.98977),
  CHLORIDE("CLA", "CLA", "CLA", -1, 35.45);

  final String residueName;
  final String atomName;

  /** The columns of a PSF line from the residue's name on. */
  final String psfColumns;

  AtomSpecies(String residue, String atomName, String type, double charge, double mass) {
    this.residueName = residue;
    this.atomName = atomName;
    this.psfColumns = String.join(" ", residue, atomName, type, "" + charge, "" + mass, "0");
  }

  boolean startsResidue() {
    return this != FIRST_HYDROGEN && this != SECOND_HYDROGEN;
  }
}
