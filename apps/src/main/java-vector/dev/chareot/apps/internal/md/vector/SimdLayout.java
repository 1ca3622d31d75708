package dev.chareot.apps.internal.md.vector;

import static jdk.incubator.vector.VectorOperators.ABS;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.DIV;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.MIN;
import static jdk.incubator.vector.VectorOperators.MUL;
import static jdk.incubator.vector.VectorOperators.NEG;
import static jdk.incubator.vector.VectorOperators.SQRT;
import static jdk.incubator.vector.VectorOperators.SUB;

import java.util.List;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The SIMD width, and the array layout that follows from it: each cluster has a vector of x's, then
 * one of y's, then one of z's.
 */
final class SimdLayout {
  /** The width is limited because a pair-list entry has 16 bits for each atom's mask. */
  private static final int MAX_WIDTH = 16;

  /** Every CPU with FMA instructions has at least this many lanes. */
  private static final int MIN_WIDTH = 4;

  static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(
          float.class,
          VectorShape.forBitSize(
              Float.SIZE
                  * Math.max(
                      MIN_WIDTH, Math.min(MAX_WIDTH, FloatVector.SPECIES_PREFERRED.length()))));

  static final int WIDTH = SPECIES.length();
  static final int WIDTH_BITS = Integer.numberOfTrailingZeros(WIDTH);
  static final int MASKS = 1 << WIDTH;
  static final int STRIDE = 3 * WIDTH;

  /**
   * The index of an array's first vector. Together with the 16-byte array header, this padding
   * fills one vector, so that no access straddles two cache lines in a JVM that aligns objects to
   * the vector size.
   */
  static final int START = Math.max(0, WIDTH - 4);

  /** A mask that is above any index, and far enough below overflow that offsets can be added. */
  private static final int INDEX_MASK = (1 << 28) - 1;

  static {
    useEveryOperator();
  }

  private SimdLayout() {}

  /**
   * Uses each operator once before any kernel is compiled. The Vector API caches an operator on
   * first use. If HotSpot has already compiled that cache, the first use deoptimizes it, and such
   * traps count again for every vector operation in a method that is compiled later. Past 100 traps
   * HotSpot stops speculating on types, and that method boxes its vectors for good.
   */
  private static void useEveryOperator() {
    FloatVector floats = FloatVector.broadcast(SPECIES, 1);
    IntVector ints = floats.reinterpretAsInts();
    for (VectorOperators.Binary operator : List.of(ADD, SUB, MUL, DIV, MIN, MAX)) {
      floats.lanewise(operator, floats);
      ints.lanewise(operator, ints);
    }
    for (VectorOperators.Unary operator : List.of(ABS, NEG, SQRT)) {
      floats.lanewise(operator);
    }
    floats.fma(floats, floats);
    ints.and(ints).lanewise(VectorOperators.ASHR, 1);
    LongVector longs = floats.reinterpretAsLongs();
    for (VectorOperators.Binary operator :
        List.of(ADD, SUB, VectorOperators.AND, VectorOperators.LSHL, VectorOperators.LSHR)) {
      longs.lanewise(operator, 1);
    }
  }

  /**
   * Returns an index unchanged. The mask tells the compiler its range, which lets it fold offsets
   * into addresses.
   */
  static int bounded(int index) {
    return index & INDEX_MASK;
  }

  /** The length of an array that holds this many atoms. */
  static int length(int atoms) {
    return START + clusters(atoms) * STRIDE;
  }

  static int clusters(int atoms) {
    return (atoms + WIDTH - 1) / WIDTH;
  }

  /**
   * The sum of the lanes of a stored vector. It avoids {@code reduceLanes}, whose order of addition
   * may change once it is compiled.
   */
  static float sum(float[] values, int at) {
    // Without a loop, many consecutive sums can share two bounds checks.
    if (WIDTH == MAX_WIDTH) {
      return (sumOfFour(values, at + 12) + sumOfFour(values, at + 8))
          + (sumOfFour(values, at + 4) + sumOfFour(values, at));
    }
    return WIDTH == 8 ? sumOfFour(values, at + 4) + sumOfFour(values, at) : sumOfFour(values, at);
  }

  static float sumOfFour(float[] values, int at) {
    return (values[at + 3] + values[at]) + (values[at + 2] + values[at + 1]);
  }

  /** The index of an atom's x. Its y and z follow at intervals of one vector. */
  static int placeOf(int slot) {
    return START + slot + 2 * (slot & -WIDTH);
  }
}
