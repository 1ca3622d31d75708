package dev.chareot.runtime.internal.network;

import java.util.List;

/**
 * The unit that a connection carries. A frame without fragments is a heartbeat, and takes no number
 * of its own.
 *
 * @param to the uid of the JVM that it is for
 * @param number its sequence number; for a heartbeat, that of the next frame
 * @param attempt how often the sender has gone back to retransmit frames
 * @param received how many frames the sender has had from the other side
 * @param gapAttempt the other side's attempt in which a gap in the sequence numbers was seen, or
 *     {@link #NO_GAP}
 */
record LinkFrame(
    Peer from,
    long to,
    long number,
    int attempt,
    long received,
    int gapAttempt,
    List<MessageFragment> fragments) {
  static final int NO_GAP = -1;

  /** The limit for a frame with all its headers. */
  static final int MAX_BYTES = 512 * 1024;

  /** The bytes of a frame that are left for fragments. */
  static final int MAX_PAYLOAD_BYTES = MAX_BYTES - 4096;

  static int payloadBytes(List<MessageFragment> fragments) {
    int sum = 0;
    for (MessageFragment fragment : fragments) {
      sum += fragment.frameBytes();
    }
    return sum;
  }
}
