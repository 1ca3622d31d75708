package dev.chareot.runtime;

/**
 * One chare on each processor, or in each JVM. Members never move.
 *
 * @param <P> the interface of entry methods
 */
public interface Group<P> {
  /** The number of members. */
  int size();

  /** A proxy for one member. */
  P at(int member);

  /** A proxy that broadcasts to every member. */
  P all();

  /**
   * The member beside the running chare, for plain calls. Do not keep it in a field. Every worker
   * shares a per-JVM member, so what they call on it must be thread-safe. Its {@code onCreate} may
   * not have run yet, so set up in its constructor what plain calls need.
   */
  <C extends Chare> C local(Class<C> type);
}
