package dev.chareot.runtime.internal.network;

import java.nio.ByteBuffer;

/** Estimates how far the leader's clock is ahead, from the quickest of a few round trips. */
final class ClockOffset {
  private static final int ROUND_TRIPS = 8;

  private int trips;
  private long quickestNanos = Long.MAX_VALUE;
  private long offsetNanos;

  static byte[] ping(long nowNanos) {
    return ByteBuffer.allocate(Long.BYTES).putLong(nowNanos).array();
  }

  static byte[] pong(byte[] ping, long nowNanos) {
    return ByteBuffer.allocate(2 * Long.BYTES).put(ping).putLong(nowNanos).array();
  }

  /** Takes an answer, and returns whether that was the last one needed. */
  boolean add(byte[] pong, long nowNanos) {
    ByteBuffer times = ByteBuffer.wrap(pong);
    long asked = times.getLong();
    long answered = times.getLong();
    long tripNanos = nowNanos - asked;
    if (tripNanos < quickestNanos) {
      quickestNanos = tripNanos;
      // JVMs on one host share a clock, and an estimate would only blur it.
      boolean sameClock = answered - asked >= 0 && nowNanos - answered >= 0;
      offsetNanos = sameClock ? 0 : answered - asked - tripNanos / 2;
    }
    return ++trips >= ROUND_TRIPS;
  }

  long nanos() {
    return offsetNanos;
  }
}
