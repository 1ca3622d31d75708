package dev.chareot.apps.internal.md.input.forcefield;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Terms with the parameters of each.
 *
 * @param atoms the atoms of every term, {@code arity} in a row
 */
record Matched<T>(int arity, int[] atoms, List<T> parameters) {
  /** Leaves out the terms that have no energy. */
  Matched<T> without(Predicate<T> idle) {
    int[] keptAtoms = new int[atoms.length];
    List<T> kept = new ArrayList<>();
    for (int term = 0; term < parameters.size(); term++) {
      if (!idle.test(parameters.get(term))) {
        System.arraycopy(atoms, term * arity, keptAtoms, kept.size() * arity, arity);
        kept.add(parameters.get(term));
      }
    }
    return new Matched<>(arity, Arrays.copyOf(keptAtoms, kept.size() * arity), kept);
  }
}
