package dev.chareot.runtime.internal.model;

import java.util.SplittableRandom;

/**
 * A seeded permutation of the numbers below a bound, in constant memory. It is a Feistel network
 * over the next power of four, which is applied again until the result is below the bound (cycle
 * walking; Black and Rogaway, 2002).
 */
final class RandomPermutation {
  private static final int ROUNDS = 6;
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private final int bound;
  private final int halfBits;
  private final long halfMask;
  private final long[] keys;

  RandomPermutation(int bound, long seed) {
    this.bound = bound;
    this.halfBits = Math.max(1, (Integer.SIZE - Integer.numberOfLeadingZeros(bound - 1) + 1) / 2);
    this.halfMask = (1L << halfBits) - 1;
    this.keys = new SplittableRandom(seed).longs(ROUNDS).toArray();
  }

  int apply(int number) {
    return walk(number, 0, 1);
  }

  int invert(int number) {
    return walk(number, ROUNDS - 1, -1);
  }

  /** Each round changes one half by the other, so the rounds in reverse undo them. */
  private int walk(int number, int firstRound, int direction) {
    long value = number;
    do {
      for (int round = firstRound; round >= 0 && round < ROUNDS; round += direction) {
        value ^=
            round % 2 == 0
                ? scramble(value & halfMask, round) << halfBits
                : scramble(value >>> halfBits, round);
      }
    } while (value >= bound);
    return (int) value;
  }

  private long scramble(long half, int round) {
    long mixed = (half + keys[round]) * MULTIPLIER;
    return ((mixed ^ (mixed >>> Integer.SIZE)) * MULTIPLIER) >>> (Long.SIZE - halfBits);
  }
}
