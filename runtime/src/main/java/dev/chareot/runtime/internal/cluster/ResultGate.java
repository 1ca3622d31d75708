package dev.chareot.runtime.internal.cluster;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.BooleanSupplier;

/**
 * The program's output, on a leader. Many programs print their result, and a leader must not give
 * one before it has claimed it. So while a standby is armed, what the program prints is held until
 * the program waits again, which shows that it was not the end, or until the claim. Any thread may
 * use it.
 */
final class ResultGate extends OutputStream {
  /** Output that grows past this is let through, so that it cannot fill the heap. */
  private static final int MOST_HELD_BYTES = 16 << 20;

  private final PrintStream out;
  private final BooleanSupplier hasStandby;
  private final ByteArrayOutputStream held = new ByteArrayOutputStream();
  private boolean open;
  private boolean returned;

  ResultGate(PrintStream out, BooleanSupplier hasStandby) {
    this.out = out;
    this.hasStandby = hasStandby;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    held.write(bytes, offset, length);
    if (open || held.size() > MOST_HELD_BYTES || !hasStandby.getAsBoolean()) {
      release();
    }
  }

  @Override
  public void flush() {
    out.flush();
  }

  /** Notes that the program begins or ends a wait. */
  synchronized void programWaits(boolean waits) {
    open = waits && !returned;
    if (open) {
      release();
    }
  }

  synchronized void programReturned() {
    returned = true;
  }

  /**
   * Drops the held lines that the next attempt will print again. If some of a result are left, they
   * stay held.
   */
  synchronized void attemptBegins(long repeatedLines) {
    byte[] bytes = held.toByteArray();
    int kept = bytes.length;
    for (long ends = 0; kept > 0; kept--) {
      if (bytes[kept - 1] == '\n' && ++ends > repeatedLines) {
        break;
      }
    }
    held.reset();
    held.write(bytes, 0, kept);
    returned = returned && kept > 0;
  }

  /** Shows what is held if a claim succeeds, and never if it throws. */
  void releaseAfter(Runnable claim) {
    try {
      claim.run();
    } catch (RuntimeException refused) {
      synchronized (this) {
        held.reset();
      }
      throw refused;
    }
    release();
  }

  synchronized void release() {
    if (held.size() > 0) {
      out.write(held.toByteArray(), 0, held.size());
      out.flush();
      held.reset();
    }
  }
}
