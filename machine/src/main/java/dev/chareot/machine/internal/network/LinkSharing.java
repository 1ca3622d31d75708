package dev.chareot.machine.internal.network;

/** A model of how messages share links. */
sealed interface LinkSharing permits BacklogSharing, FairSharing {
  /** Starts a message now, and runs {@code arrival} when its last byte is there. */
  void carry(int from, int to, double bytes, double latency, Runnable arrival);
}
