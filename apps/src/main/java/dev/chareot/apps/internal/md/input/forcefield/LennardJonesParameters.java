package dev.chareot.apps.internal.md.input.forcefield;

/**
 * The Lennard-Jones well depth and distance, for ordinary pairs and for 1-4 pairs.
 *
 * @param rmin where the minimum is; for a single type, that type's half of the distance
 */
record LennardJonesParameters(double depth, double rmin, double depth14, double rmin14) {
  /** Whether the energy has a peak where its minimum should be. */
  boolean isInverted() {
    return depth < 0 || depth14 < 0;
  }

  /**
   * The parameters of a pair of types, by the Lorentz-Berthelot rule or, as in OPLS, with the
   * {@code geometric} mean of the distances.
   */
  LennardJonesParameters combinedWith(LennardJonesParameters other, boolean geometric) {
    return new LennardJonesParameters(
        Math.sqrt(depth * other.depth),
        geometric ? 2 * Math.sqrt(rmin * other.rmin) : rmin + other.rmin,
        Math.sqrt(depth14 * other.depth14),
        geometric ? 2 * Math.sqrt(rmin14 * other.rmin14) : rmin14 + other.rmin14);
  }
}
