package dev.chareot.benchmarks.internal.workload;

import dev.chareot.runtime.BadInputException;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How the work of a step is shared among the cells of a {@link PatternedGrid}, counted in passes
 * over a cell's values. Every pattern gives the cells {@link #MEAN_PASSES} on average in every
 * step, so {@link #EVEN} with no balancer takes the time of perfect balance.
 */
public enum LoadPattern {
  /** All cells do the same. */
  EVEN,
  /** Half the rows do 1.75 times the mean, and the others a quarter of it. */
  FIXED,
  /** The heavy half moves by a row every 25 steps. */
  DRIFTING,
  /** The heavy and light halves change places every 200 steps. */
  JUMPING,
  /** Either half is the heavy one, drawn anew in each step. */
  FLICKERING,
  /**
   * A square of 16 cells does 8.5 times the mean, and moves along the diagonal by a cell every 20
   * steps.
   */
  HOTSPOT,
  /** Eight cells, drawn once at random, do 8.75 times the mean. */
  SCATTERED,
  /** The load starts even, and grows into that of {@link #FIXED} over 768 steps. */
  RAMP;

  static final int SIDE = 16;
  static final int CELLS = SIDE * SIDE;
  static final int MEAN_PASSES = 64;

  /** The passes that each cell of the heavy half takes over from one of the light half. */
  private static final int FULL_TILT = MEAN_PASSES * 3 / 4;

  private static final int STEPS_PER_DRIFT = 25;
  private static final int STEPS_PER_JUMP = 200;
  private static final int STEPS_PER_RAMP_PASS = 16;
  private static final int STEPS_PER_HOTSPOT_MOVE = 20;
  private static final int HOTSPOT_SIDE = 4;
  private static final int SCATTER_SEED = 1;
  private static final Set<Integer> SCATTERED_CELLS =
      new Random(SCATTER_SEED)
          .ints(0, CELLS)
          .distinct()
          .limit(8)
          .boxed()
          .collect(Collectors.toUnmodifiableSet());

  /**
   * The pattern that has this {@linkplain #argument name}.
   *
   * @throws BadInputException if there is none
   */
  public static LoadPattern named(String name) {
    return Stream.of(values())
        .filter(pattern -> pattern.argument().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "there is no load pattern '%s'; there are %s"
                        .formatted(
                            name,
                            Stream.of(values())
                                .map(LoadPattern::argument)
                                .collect(Collectors.joining(", ")))));
  }

  /** The pattern's name on a command line. */
  public String argument() {
    return name().toLowerCase(Locale.ROOT);
  }

  int passes(int cell, int step) {
    return switch (this) {
      case EVEN -> MEAN_PASSES;
      case FIXED -> tilted(cell, 0, FULL_TILT);
      case DRIFTING -> tilted(cell, -(step / STEPS_PER_DRIFT), FULL_TILT);
      case JUMPING -> tilted(cell, step / STEPS_PER_JUMP * (SIDE / 2), FULL_TILT);
      case FLICKERING ->
          tilted(cell, new SplittableRandom(step).nextBoolean() ? 0 : SIDE / 2, FULL_TILT);
      case HOTSPOT ->
          concentrated(isInHotspot(cell, step), HOTSPOT_SIDE * HOTSPOT_SIDE, MEAN_PASSES / 2);
      case SCATTERED ->
          concentrated(SCATTERED_CELLS.contains(cell), SCATTERED_CELLS.size(), MEAN_PASSES / 4);
      case RAMP -> tilted(cell, 0, Math.min(FULL_TILT, step / STEPS_PER_RAMP_PASS));
    };
  }

  /**
   * A cell's passes when half the rows, from {@code firstHeavyRow} on, do {@code tilt} more than
   * the mean.
   */
  private static int tilted(int cell, int firstHeavyRow, int tilt) {
    return MEAN_PASSES + (isInBand(cell / SIDE, firstHeavyRow, SIDE / 2) ? tilt : -tilt);
  }

  /** A cell's passes when every cell gives some up, and a few heavy ones share them. */
  private static int concentrated(boolean heavy, int heavyCells, int givenUp) {
    return MEAN_PASSES - givenUp + (heavy ? givenUp * CELLS / heavyCells : 0);
  }

  private static boolean isInHotspot(int cell, int step) {
    int corner = step / STEPS_PER_HOTSPOT_MOVE;
    return isInBand(cell / SIDE, corner, HOTSPOT_SIDE)
        && isInBand(cell % SIDE, corner, HOTSPOT_SIDE);
  }

  /** Whether a row or column lies in a band, which may wrap round the grid. */
  private static boolean isInBand(int line, int first, int width) {
    return Math.floorMod(line - first, SIDE) < width;
  }
}
