package dev.chareot.runtime.internal.cluster;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Estimates a connection's latency and bandwidth from a few round trips.
 *
 * <p>The latency is half the quickest empty trip. Then the load is doubled until a trip takes long
 * enough to time, so a slow link carries little. The first load does not count, since a shaped link
 * passes a burst at once. Two trips in a row must be long, since one may have met a pause.
 */
final class LinkEstimator {
  /** A busy host delays a thread by milliseconds, which must not matter on a real link. */
  static final Duration LONG_TRIP_BETWEEN_HOSTS = Duration.ofMillis(80);

  static final Duration LONG_TRIP_WITHIN_HOST = Duration.ofMillis(5);

  private static final int MOST_EMPTY_TRIPS = 16;
  private static final int LEAST_EMPTY_TRIPS = 3;
  private static final int FIRST_BYTES = 1 << 14;
  private static final int MOST_BYTES = 1 << 22;
  private static final int LONG_TRIPS_NEEDED = 2;
  private static final double NANOS_PER_SECOND = 1e9;

  /** Sends some bytes, and waits for an empty answer. */
  interface RoundTrip {
    /** Returns the nanoseconds that the trip took, or nothing if the time for measuring is up. */
    OptionalLong time(int bytes);
  }

  record Figures(double latencySeconds, double bytesPerSecond) {}

  private LinkEstimator() {}

  /** Returns the figures, unless the time was up before the first that counts. */
  static Optional<Figures> estimate(RoundTrip trips, Duration longTrip) {
    OptionalLong empty = quickestEmptyTrip(trips, longTrip.toNanos());
    if (empty.isEmpty() || trips.time(FIRST_BYTES).isEmpty()) {
      return Optional.empty();
    }
    long emptyNanos = empty.getAsLong();
    double rate = 0;
    int bytes = 2 * FIRST_BYTES;
    for (int longTrips = 0; longTrips < LONG_TRIPS_NEEDED; ) {
      OptionalLong trip = trips.time(bytes);
      if (trip.isEmpty()) {
        break;
      }
      // Empty trips may have been slowed too, so they are never taken for most of a loaded one.
      long nanos = Math.max(1, Math.max(trip.getAsLong() - emptyNanos, trip.getAsLong() / 4));
      double tripRate = bytes * NANOS_PER_SECOND / nanos;
      if (nanos >= longTrip.toNanos() || bytes == MOST_BYTES) {
        rate = longTrips++ == 0 ? tripRate : Math.max(rate, tripRate);
      } else {
        rate = tripRate;
        longTrips = 0;
        bytes *= 2;
      }
    }
    return rate == 0
        ? Optional.empty()
        : Optional.of(new Figures(Math.max(1, emptyNanos) / NANOS_PER_SECOND / 2, rate));
  }

  private static OptionalLong quickestEmptyTrip(RoundTrip trips, long enoughNanos) {
    long quickest = Long.MAX_VALUE;
    for (int made = 0;
        made < LEAST_EMPTY_TRIPS || (made < MOST_EMPTY_TRIPS && made * quickest < enoughNanos);
        made++) {
      OptionalLong trip = trips.time(0);
      if (trip.isEmpty()) {
        return trip;
      }
      quickest = Math.min(quickest, trip.getAsLong());
    }
    return OptionalLong.of(quickest);
  }
}
