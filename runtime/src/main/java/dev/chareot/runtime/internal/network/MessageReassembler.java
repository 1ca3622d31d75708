package dev.chareot.runtime.internal.network;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Joins the pieces of one link's messages, which come in order. A message's stated length is
 * believed only as far as its bytes bear it out, so a garbled one cannot fill the heap.
 */
final class MessageReassembler {
  /** So large a factor leaves little to copy, and lets most messages have their array at once. */
  private static final int GROWTH = 16;

  private static final byte[] NOTHING = {};

  private byte[] message = NOTHING;
  private int filled;
  private int total;

  /** Returns the message that this piece completes, if it does. */
  byte @Nullable [] add(MessageFragment piece) {
    if (filled == 0 && piece.length() == piece.total()) {
      return piece.bytes();
    }
    if (filled == 0) {
      total = piece.total();
    }
    if (piece.total() != total || piece.length() > total - filled) {
      throw new IllegalArgumentException("its pieces do not fit together");
    }
    makeRoom(filled + piece.length());
    System.arraycopy(piece.bytes(), piece.offset(), message, filled, piece.length());
    filled += piece.length();
    if (filled < total) {
      return null;
    }
    byte[] whole = message;
    message = NOTHING;
    filled = 0;
    return whole;
  }

  /** The sizes are counted down from the total, so the last copy is of a small part of it. */
  private void makeRoom(int needed) {
    if (needed > message.length) {
      int size = total;
      while (size / GROWTH >= needed) {
        size /= GROWTH;
      }
      message = Arrays.copyOf(message, size);
    }
  }
}
