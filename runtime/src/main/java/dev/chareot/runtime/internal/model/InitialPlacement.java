package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.Placement;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Turns a placement into the first processor of each index. */
final class InitialPlacement {
  private InitialPlacement() {}

  static IntUnaryOperator of(Placement placement, int chares, int processors, long seed) {
    IntUnaryOperator block = index -> (int) ((long) index * processors / chares);
    return switch (placement) {
      case BLOCK -> block;
      case ROUND_ROBIN -> index -> index % processors;
      case RANDOM -> {
        int[] processorOf = shuffled(IntStream.range(0, chares).map(block).toArray(), seed);
        yield index -> processorOf[index];
      }
    };
  }

  private static int[] shuffled(int[] values, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    for (int last = values.length - 1; last > 0; last--) {
      int other = random.nextInt(last + 1);
      int swapped = values[last];
      values[last] = values[other];
      values[other] = swapped;
    }
    return values;
  }
}
