package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.bonded.Cosine;
import dev.chareot.apps.internal.md.bonded.Spring;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The parameters of a dihedral or an improper.
 *
 * @param cosines by ascending multiplicity
 * @param spring the entry of multiplicity 0, which is harmonic
 */
record TorsionPotential(Cosine[] cosines, Spring spring) {
  static final TorsionPotential NONE = new TorsionPotential(new Cosine[0], Spring.NONE);

  /** Adds an entry, in place of any with the same multiplicity. */
  TorsionPotential with(double constant, int multiplicity, double phase) {
    if (multiplicity == 0) {
      return new TorsionPotential(cosines, new Spring(constant, phase));
    }
    List<Cosine> series = new ArrayList<>(List.of(cosines));
    series.removeIf(cosine -> cosine.multiplicity() == multiplicity);
    if (constant != 0) {
      series.add(Cosine.of(constant, multiplicity, phase));
    }
    series.sort(Comparator.comparingInt(Cosine::multiplicity));
    return new TorsionPotential(series.toArray(new Cosine[0]), spring);
  }
}
