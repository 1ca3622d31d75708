package dev.chareot.apps.internal.md.system;

import java.util.Arrays;
import java.util.List;

/**
 * What holds atoms from outside. The energy of restraints and walls is the log's BOUNDARY.
 *
 * @param fixedAtoms the atoms that do not move, ascending
 * @param fixedAtomsForces whether terms among fixed atoms alone are evaluated; it must be true if
 *     any stage lets the atoms go
 */
public record Anchors(
    int[] fixedAtoms, boolean fixedAtomsForces, Restraints restraints, List<SphericalWall> walls) {
  public static Anchors none() {
    return new Anchors(new int[0], false, Restraints.none(), List.of());
  }

  public boolean isFixed(int atom) {
    return Arrays.binarySearch(fixedAtoms, atom) >= 0;
  }

  /** Whether every atom of a term is fixed. */
  public boolean fixesAll(BondedTerms terms, int number) {
    int first = number * terms.arity();
    return fixedAtoms.length > 0
        && Arrays.stream(terms.atoms(), first, first + terms.arity()).allMatch(this::isFixed);
  }

  /** Whether the pairs of an atom with other fixed atoms are left out. */
  public boolean omitsFixedPairsOf(int atom) {
    return !fixedAtomsForces && isFixed(atom);
  }
}
