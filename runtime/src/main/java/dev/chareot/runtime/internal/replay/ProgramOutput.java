package dev.chareot.runtime.internal.replay;

import java.io.OutputStream;
import java.io.PrintStream;

/**
 * The stream that the program prints to. A program that is run again, to restart from a checkpoint
 * or to set up another JVM, would repeat its output, so the lines that the user has seen are
 * dropped.
 */
public final class ProgramOutput extends OutputStream {
  private final PrintStream out;
  private volatile long suppressedLines;
  private long lines;

  public ProgramOutput(PrintStream out, long suppressedLines) {
    this.out = out;
    this.suppressedLines = suppressedLines;
  }

  /** How many lines the program has ended, dropped ones included. */
  public synchronized long lines() {
    return lines;
  }

  /** How many lines the user has seen, which is more while the program is catching up. */
  public synchronized long shownLines() {
    return Math.max(lines, suppressedLines);
  }

  /**
   * Stops dropping lines. A run that is extended has yet to print the lines that the shorter run
   * ended with.
   */
  public void stopDropping() {
    suppressedLines = 0;
  }

  /** Sets the count of lines to that of a bookmark, which the program is skipping to. */
  public synchronized void skipTo(long line) {
    lines = line;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    int from = offset;
    for (int at = offset; at < offset + length; at++) {
      from += lines < suppressedLines ? 1 : 0;
      lines += bytes[at] == '\n' ? 1 : 0;
    }
    out.write(bytes, from, offset + length - from);
  }

  @Override
  public void flush() {
    out.flush();
  }
}
