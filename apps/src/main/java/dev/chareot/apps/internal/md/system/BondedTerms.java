package dev.chareot.apps.internal.md.system;

import java.util.Arrays;

/**
 * All the bonded terms of one kind, such as bonds or angles. Every term of a kind has the same
 * number of atoms.
 */
public interface BondedTerms {
  /** The number of atoms in each term. */
  int arity();

  /** The atoms of every term, as {@link #arity()} consecutive entries for each. */
  int[] atoms();

  default ForceRange range() {
    return ForceRange.BONDED;
  }

  /** The atoms of the terms with the given numbers, in the layout of {@link #atoms()}. */
  default int[] atomsOf(int[] numbers) {
    int[] atoms = new int[arity() * numbers.length];
    Arrays.setAll(atoms, i -> atoms()[arity() * numbers[i / arity()] + i % arity()]);
    return atoms;
  }

  default int count() {
    return atoms().length / arity();
  }

  /**
   * Adds the forces and energy of some terms. The positions of a term's atoms must be in the same
   * periodic image. This allocates nothing for each term, and may run on several threads at once.
   *
   * @param work a row of {@code 1 + arity()} entries for each term: its number, then the index of
   *     each of its atoms' x in {@code positions} and {@code forces}; y and z follow x
   * @param rows how many rows of {@code work} to evaluate
   */
  void evaluate(
      int[] work, int rows, double[] positions, double[] forces, PotentialEnergies energies);
}
