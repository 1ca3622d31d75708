package dev.chareot.runtime.internal.network;

import java.util.List;

/**
 * What Artery carries. One without pieces is a heartbeat and takes no number of its own.
 *
 * @param to the uid of the JVM it is for
 * @param number its place in the link; for a heartbeat, that of the next frame
 * @param attempt how often the sender has gone back to send frames again
 * @param received how many frames the sender has had from the other side
 * @param gapAttempt the other side's attempt in which a frame went missing, or {@link #NO_GAP}
 */
record LinkFrame(
    Peer from,
    long to,
    long number,
    int attempt,
    long received,
    int gapAttempt,
    List<MessageFragment> pieces) {
  static final int NO_GAP = -1;

  /** Artery's limit for a frame with all its headers. */
  static final int MAX_BYTES = 512 * 1024;

  /** What is left for pieces. */
  static final int MAX_LOAD_BYTES = MAX_BYTES - 4096;

  static int loadBytes(List<MessageFragment> pieces) {
    int sum = 0;
    for (MessageFragment piece : pieces) {
      sum += piece.frameBytes();
    }
    return sum;
  }
}
