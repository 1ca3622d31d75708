package dev.chareot.runtime.internal.network;

/**
 * A message, or a part of one that is too long for a frame.
 *
 * @param total the length of the whole message
 * @param bytes holds the part from {@code offset} on
 */
record MessageFragment(Kind kind, int total, byte[] bytes, int offset, int length) {
  /** The bytes that a fragment adds to a frame beside its own: its kind and two lengths. */
  static final int OVERHEAD_BYTES = 1 + 2 * Integer.BYTES;

  /**
   * The purpose of a message. {@link #DATA} is for the listener, and the rest are for the network
   * itself.
   */
  enum Kind {
    DATA,
    PING,
    PONG,
    /** To the leader: the sender cannot reach the follower with this uid. */
    PEER_UNREACHABLE,
    /** From the leader: the receiver is no longer a member, for this reason. */
    DISMISSAL,
    GOODBYE,
    /**
     * The sender cannot go on, for this reason. It comes alone, outside the link's order, and its
     * frame's number is the sender's {@link MembershipStatus#stamp}.
     */
    FAILURE,
    /** From the leader: a {@link MembershipView}. */
    VIEW,
    /** To the leader: the sender holds the view with this version. */
    VIEW_ACKNOWLEDGED,
    /** From a standby that asks for votes: the latest view that it knows. */
    CANVASS,
    /** To a standby: a {@link MembershipViewCodec.Vote}. */
    VOTE,
    /** From a standby: it leads now, and the receiver has come along. */
    TAKEOVER,
    /** The sender has given the receiver up, for this reason, and may vote for another. */
    DESERTION,
    /** The sender will neither lead nor vote any more, for this reason. */
    RESIGNATION,
    /** The sender was stopped, and asks whether the receiver still counts on it. */
    ROLL_CALL,
    /** The answer to the roll call with this number. */
    PRESENT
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
