package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.Placement;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first processor of each index of an array, worked out as needed and never stored. */
public final class InitialPlacement {
  private final boolean roundRobin;
  private final int chares;

  /** Scrambles the indices before they are cut into blocks. */
  private final @Nullable RandomPermutation shuffle;

  InitialPlacement(Placement placement, int chares, long seed) {
    this.roundRobin = placement == Placement.ROUND_ROBIN;
    this.chares = chares;
    this.shuffle = placement == Placement.RANDOM ? new RandomPermutation(chares, seed) : null;
  }

  int processorOf(int index, int processors) {
    if (roundRobin) {
      return index % processors;
    }
    long slot = shuffle == null ? index : shuffle.apply(index);
    return (int) (slot * processors / chares);
  }

  /** The indices that start on a processor. */
  public IntStream indicesOn(int processor, int processors) {
    if (roundRobin) {
      return IntStream.range(0, ceilingOf((long) chares - processor, processors))
          .map(turn -> processor + turn * processors);
    }
    IntStream slots =
        IntStream.range(
            ceilingOf((long) processor * chares, processors),
            ceilingOf((processor + 1L) * chares, processors));
    return shuffle == null ? slots : slots.map(shuffle::invert);
  }

  private static int ceilingOf(long dividend, int divisor) {
    return (int) -Math.floorDiv(-dividend, divisor);
  }
}
