package dev.chareot.runtime.internal.network;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Joins the fragments of one link's messages, which come in order. The buffer grows only as bytes
 * arrive, so a garbled length cannot fill the heap.
 */
final class MessageReassembler {
  /**
   * The buffer's growth factor. It is large so that little is copied, and most messages get their
   * whole array at once.
   */
  private static final int GROWTH = 16;

  private static final byte[] NOTHING = {};

  private byte[] message = NOTHING;
  private int filled;
  private int total;

  /** Adds a fragment, and returns the message if that completes it. */
  byte @Nullable [] add(MessageFragment fragment) {
    if (filled == 0 && fragment.length() == fragment.total()) {
      return fragment.bytes();
    }
    if (filled == 0) {
      total = fragment.total();
    }
    if (fragment.total() != total || fragment.length() > total - filled) {
      throw new IllegalArgumentException("its pieces do not fit together");
    }
    makeRoom(filled + fragment.length());
    System.arraycopy(fragment.bytes(), fragment.offset(), message, filled, fragment.length());
    filled += fragment.length();
    if (filled < total) {
      return null;
    }
    byte[] whole = message;
    message = NOTHING;
    filled = 0;
    return whole;
  }

  /**
   * Grows the buffer. The sizes are counted down from the total, so the last copy is of a small
   * part of the message.
   */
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
