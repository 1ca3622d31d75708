package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.bonded.CosinePotential;
import dev.chareot.apps.internal.md.bonded.HarmonicPotential;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The parameters of a dihedral or an improper.
 *
 * @param cosines by ascending multiplicity
 * @param harmonic the entry of multiplicity 0
 */
record TorsionPotential(CosinePotential[] cosines, HarmonicPotential harmonic) {
  static final TorsionPotential NONE =
      new TorsionPotential(new CosinePotential[0], HarmonicPotential.NONE);

  /** Adds an entry, in place of any with the same multiplicity. */
  TorsionPotential with(double constant, int multiplicity, double phase) {
    if (multiplicity == 0) {
      return new TorsionPotential(cosines, new HarmonicPotential(constant, phase));
    }
    List<CosinePotential> series = new ArrayList<>(List.of(cosines));
    series.removeIf(cosine -> cosine.multiplicity() == multiplicity);
    if (constant != 0) {
      series.add(CosinePotential.of(constant, multiplicity, phase));
    }
    series.sort(Comparator.comparingInt(CosinePotential::multiplicity));
    return new TorsionPotential(series.toArray(new CosinePotential[0]), harmonic);
  }
}
