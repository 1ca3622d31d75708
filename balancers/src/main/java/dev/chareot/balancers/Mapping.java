package dev.chareot.balancers;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The processor of each chare. Immutable; {@link Problem#validate} checks one. */
public final class Mapping {
  private final int[] processors;

  private Mapping(int[] processors) {
    this.processors = processors;
  }

  /** Puts chare {@code i} on {@code processors[i]}. The array is copied. */
  public static Mapping of(int... processors) {
    return new Mapping(processors.clone());
  }

  /** The number of chares. */
  public int size() {
    return processors.length;
  }

  /** The processor that runs a chare. */
  public int processorOf(int chare) {
    return processors[chare];
  }

  /** A new array of each chare's processor. */
  public int[] toArray() {
    return processors.clone();
  }

  /** Throws unless this places each of so many chares on one of so many processors. */
  void requireFit(int chares, int processorCount) {
    if (size() != chares) {
      throw new IllegalArgumentException(
          "The mapping places %d chares, but there are %d.".formatted(size(), chares));
    }
    for (int chare = 0; chare < chares; chare++) {
      if (processors[chare] < 0 || processors[chare] >= processorCount) {
        throw new IllegalArgumentException(
            "The mapping puts chare %d on processor %d, but processors run from 0 to %d."
                .formatted(chare, processors[chare], processorCount - 1));
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Mapping that && Arrays.equals(processors, that.processors);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(processors);
  }

  @Override
  public String toString() {
    return Arrays.toString(processors);
  }
}
