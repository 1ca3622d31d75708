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
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector width, and the layout that follows from it: a cluster's x's, then y's, then z's. */
final class Lanes {
  /** A list entry has 16 bits for its mask. */
  private static final int MAX_WIDTH = 16;

  /** Every CPU with FMA instructions has this many. */
  private static final int MIN_WIDTH = 4;

  static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(
          float.class,
          VectorShape.forBitSize(
              Float.SIZE
                  * Math.max(
                      MIN_WIDTH, Math.min(MAX_WIDTH, FloatVector.SPECIES_PREFERRED.length()))));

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

  static {
    useEveryOperator();
  }

  private Lanes() {}

  /**
   * The Vector API caches each operator when it is first used. If HotSpot has compiled that cache
   * by then, the code traps, and the traps count again for every vector operation in a method that
   * is compiled later. Past 100 it gives up on types, and that method boxes its vectors for good.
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
  }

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
    // Written without a loop, many sums in a row share two checks of bounds.
    if (WIDTH == MAX_WIDTH) {
      return (sumOfFour(values, at + 12) + sumOfFour(values, at + 8))
          + (sumOfFour(values, at + 4) + sumOfFour(values, at));
    }
    return WIDTH == 8 ? sumOfFour(values, at + 4) + sumOfFour(values, at) : sumOfFour(values, at);
  }

  static float sumOfFour(float[] values, int at) {
    return (values[at + 3] + values[at]) + (values[at + 2] + values[at + 1]);
  }

  /** Where an atom's x is; y and z follow a width apart. */
  static int placeOf(int slot) {
    return START + slot + 2 * (slot & -WIDTH);
  }
}
