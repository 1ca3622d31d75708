package dev.chareot.runtime.internal.network;

/**
 * A message, or a stretch of one that is too long for a frame.
 *
 * @param total the length of the whole message
 * @param bytes holds the stretch from {@code offset} on
 */
record MessageFragment(Kind kind, int total, byte[] bytes, int offset, int length) {
  /** What a piece adds to a frame beside its bytes: its kind and two lengths. */
  static final int OVERHEAD_BYTES = 1 + 2 * Integer.BYTES;

  /** Who a message is for: the listener, or the network itself. */
  enum Kind {
    DATA,
    PING,
    PONG,
    /** To the leader: the sender cannot reach the follower with this uid. */
    COMPLAINT,
    /** From the leader: the receiver is no longer a member, for this reason. */
    DISMISSAL,
    GOODBYE,
    /** The sender cannot go on, for this reason. It comes alone, outside the link's order. */
    FAILURE
  }

  static MessageFragment whole(Kind kind, byte[] message) {
    return new MessageFragment(kind, message.length, message, 0, message.length);
  }

  MessageFragment first(int count) {
    return new MessageFragment(kind, total, bytes, offset, count);
  }

  MessageFragment after(int count) {
    return new MessageFragment(kind, total, bytes, offset + count, length - count);
  }

  int frameBytes() {
    return OVERHEAD_BYTES + length;
  }
}
