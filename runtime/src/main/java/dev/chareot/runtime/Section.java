package dev.chareot.runtime;

/**
 * A fixed set of one collection's chares. A multicast to it crosses the modelled network once for
 * each processor that holds a member, and a reduction over it once back from each.
 *
 * @param <P> the interface of entry methods
 */
public interface Section<P> {
  /** The number of members. */
  int size();

  /** A proxy that multicasts to every member. */
  P all();

  /**
   * Adds the running chare's value to a reduction over this section. Every member calls it once
   * with the same tag, reducer and callback. The value is read before this returns.
   *
   * @param tag tells apart the reductions in flight; usually the step
   */
  <T> void contribute(int tag, Reducer<T> reducer, T value, Callback<T> callback);
}
