package dev.chareot.runtime.internal.replay;

import java.io.OutputStream;
import java.io.PrintStream;

/**
 * Where the program prints. A program that is run again, to go on from a checkpoint or to set up
 * another JVM, would repeat itself, so the lines that the user has seen are dropped.
 */
public final class ProgramOutput extends OutputStream {
  private final PrintStream out;
  private volatile long seenLines;
  private long lines;

  public ProgramOutput(PrintStream out, long seenLines) {
    this.out = out;
    this.seenLines = seenLines;
  }

  /** How many lines the program has ended, dropped ones included. */
  public synchronized long lines() {
    return lines;
  }

  /** How many lines the user has seen, which is more while the program is catching up. */
  public synchronized long shownLines() {
    return Math.max(lines, seenLines);
  }

  /**
   * Drops no more. A run that is extended has yet to print the lines that the shorter ended with.
   */
  public void stopDropping() {
    seenLines = 0;
  }

  /** The program skips to a bookmark, at which it had ended so many lines. */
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
      from += lines < seenLines ? 1 : 0;
      lines += bytes[at] == '\n' ? 1 : 0;
    }
    out.write(bytes, from, offset + length - from);
  }

  @Override
  public void flush() {
    out.flush();
  }
}
