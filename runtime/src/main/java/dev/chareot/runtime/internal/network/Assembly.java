package dev.chareot.runtime.internal.network;

import org.jspecify.annotations.Nullable;

/** Joins the pieces of one link's messages, which come in order. */
final class Assembly {
  private byte @Nullable [] message;
  private int filled;

  /** Returns the message that this piece completes, if it does. */
  byte @Nullable [] add(Piece piece) {
    if (message == null && piece.length() == piece.total()) {
      return piece.bytes();
    }
    byte[] growing = message == null ? allocate(piece.total()) : message;
    if (piece.total() != growing.length || piece.length() > growing.length - filled) {
      throw new IllegalArgumentException("its pieces do not fit together");
    }
    System.arraycopy(piece.bytes(), piece.offset(), growing, filled, piece.length());
    filled += piece.length();
    if (filled < growing.length) {
      message = growing;
      return null;
    }
    message = null;
    filled = 0;
    return growing;
  }

  private static byte[] allocate(int length) {
    try {
      return new byte[length];
    } catch (OutOfMemoryError tooLong) {
      throw new IllegalArgumentException("its " + length + " bytes do not fit the heap", tooLong);
    }
  }
}
