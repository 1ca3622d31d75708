package dev.chareot.runtime;

/**
 * A dense array of chares. Handles and proxies may be kept in fields and sent in messages.
 *
 * @param <P> the interface of entry methods
 */
public interface ChareArray<P> {
  /** The array's bounds. */
  Shape shape();

  /**
   * A proxy for one chare, by the index that {@link Shape#indexOf} gives.
   *
   * @throws IndexOutOfBoundsException if the array has no such index
   */
  P at(int index);

  /**
   * A proxy for one chare, by its coordinates.
   *
   * @throws IndexOutOfBoundsException if they lie outside the array
   */
  P at(int... coordinates);

  /** A proxy that broadcasts to every chare. */
  P all();

  /** Some of the chares, by their distinct indices. */
  Section<P> section(int... indices);

  /** Puts a chare where one was deleted. See {@link ChareMap#insert}. */
  void insert(int index, Chare chare);
}
