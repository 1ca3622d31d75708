package dev.chareot.runtime;

import java.util.Collection;

/**
 * A sparse collection of chares, which may come and go during a run. With {@link Index} keys it is
 * a sparse array.
 *
 * @param <K> an immutable key with value-based {@code equals} and {@code hashCode}
 * @param <P> the interface of entry methods
 */
public interface ChareMap<K, P> {
  /** A proxy for whichever chare holds the key. A message waits until one does. */
  P at(K key);

  /** A proxy that broadcasts to every chare that has been inserted and not deleted. */
  P all();

  /** Some of the chares, by their distinct keys. */
  Section<P> section(Collection<K> keys);

  /**
   * Adds a chare. If the key is taken, the insertion waits for its holder to be deleted.
   *
   * <p>A chare inserted by a member of this collection joins the inserter's next reduction, and one
   * inserted by a chare that syncs starts at the inserter's step. Any other joins the first
   * reduction that has not begun. Called by the program, this returns once the chare is in place.
   */
  void insert(K key, Chare chare);
}
