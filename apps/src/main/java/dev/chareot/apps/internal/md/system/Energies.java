package dev.chareot.apps.internal.md.system;

import java.util.Arrays;

/** A running sum for each part of the potential energy. One thread owns it. */
public final class Energies {
  private final double[] sums = new double[EnergyTerm.values().length];

  @SuppressWarnings("EnumOrdinal") // A flat array keeps the force loops free of boxing.
  public void add(EnergyTerm term, double energy) {
    sums[term.ordinal()] += energy;
  }

  @SuppressWarnings("EnumOrdinal")
  public double get(EnergyTerm term) {
    return sums[term.ordinal()];
  }

  public void clear() {
    Arrays.fill(sums, 0);
  }
}
