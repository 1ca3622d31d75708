package dev.chareot.apps.internal.md.vector;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector width, and the layout that follows from it: a cluster's x's, then y's, then z's. */
final class Lanes {
  /** A list entry has 16 bits for its mask. */
  private static final int MAX_WIDTH = 16;

  /**
   * The only species of floats in use. A second would spoil the type profiles inside the Vector
   * API, and HotSpot would then box the vectors of every loop.
   */
  static final VectorSpecies<Float> SPECIES =
      FloatVector.SPECIES_PREFERRED.length() > MAX_WIDTH
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;

  static final int WIDTH = SPECIES.length();
  static final int MASKS = 1 << WIDTH;
  static final int STRIDE = 3 * WIDTH;

  /**
   * Where the first vector of an array starts. With the array's header of 16 bytes it makes a whole
   * vector, so that in a JVM that aligns objects as widely, no access straddles two cache lines.
   */
  static final int START = Math.max(0, WIDTH - 4);

  /** Above any index, and far below overflow. */
  private static final int INDEX_MASK = (1 << 28) - 1;

  private Lanes() {}

  /** An index unchanged. Once the compiler knows its range, it folds offsets into addresses. */
  static int bounded(int index) {
    return index & INDEX_MASK;
  }

  /** The length of an array for some atoms. */
  static int length(int atoms) {
    return START + clusters(atoms) * STRIDE;
  }

  static int clusters(int atoms) {
    return (atoms + WIDTH - 1) / WIDTH;
  }

  /** The sum of a stored vector. Not {@code reduceLanes}, whose order may change once compiled. */
  static float sum(float[] values, int at) {
    float sum = values[at + WIDTH - 1];
    for (int lane = WIDTH - 2; lane >= 0; lane--) {
      sum += values[at + lane];
    }
    return sum;
  }

  /** Where an atom's x is; y and z follow a width apart. */
  static int placeOf(int slot) {
    return START + slot + 2 * (slot & -WIDTH);
  }
}
