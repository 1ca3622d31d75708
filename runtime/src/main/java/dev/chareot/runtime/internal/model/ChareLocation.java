package dev.chareot.runtime.internal.model;

/**
 * Where a chare was, or was heading.
 *
 * @param version orders the sightings of one address: the incarnation, which grows each time the
 *     address is reused, then an epoch, which grows with each departure and again with each arrival
 */
public record ChareLocation(int worker, long version) {
  /** Older than every sighting. */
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

  /** Newer than the departure, so a message that overtook the chare can be sent after it again. */
  public static long afterArrival(long version) {
    return version + 2;
  }
}
