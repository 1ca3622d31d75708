package dev.chareot.runtime;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A key for sparse arrays: any number of coordinates, each of any size or sign. */
@TypeTag("chareot.index")
@NoCopy
public final class Index {
  /** Large and odd, so that nearby indices do not collide as they do under the usual 31. */
  private static final int HASH_MULTIPLIER = 0x9E3779B1;

  @MemberTag(1)
  private final int[] coordinates;

  private Index(int[] coordinates) {
    this.coordinates = coordinates;
  }

  /** The index with these coordinates. */
  public static Index of(int... coordinates) {
    return new Index(coordinates.clone());
  }

  /** The number of coordinates. */
  public int dimensions() {
    return coordinates.length;
  }

  /** One coordinate. */
  public int get(int dimension) {
    return coordinates[dimension];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Index index && Arrays.equals(coordinates, index.coordinates);
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int coordinate : coordinates) {
      hash = hash * HASH_MULTIPLIER + coordinate;
    }
    return hash;
  }

  @Override
  public String toString() {
    return Arrays.stream(coordinates).mapToObj(Integer::toString).collect(Collectors.joining(", "));
  }
}
