package dev.chareot.runtime.internal.model;

/**
 * The worker that a chare was last known to be on, or moving to.
 *
 * @param version orders the locations of one address. Its high half is the incarnation, which grows
 *     each time that the address is reused. Its low half grows with each departure and again with
 *     each arrival.
 */
public record ChareLocation(int worker, long version) {
  /** A version that is older than that of any location. */
  public static final long NEVER = -1;

  public static long firstVersion(int incarnation) {
    return (long) incarnation << Integer.SIZE;
  }

  public static int incarnationOf(long version) {
    return (int) (version >>> Integer.SIZE);
  }

  public static long afterDeparture(long version) {
    return version + 1;
  }

  /**
   * Returns the version after a move. It is newer than the departure's, so a message that overtook
   * the chare can be sent after it again.
   */
  public static long afterArrival(long version) {
    return version + 2;
  }
}
