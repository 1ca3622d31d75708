package dev.chareot.cli.internal.console;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.PrintStream;

/** Shows progress: one rewritten line on a terminal, and plain lines in a log. Thread-safe. */
public final class StatusLine implements AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintStream err;
  private final boolean terminal;
  private boolean onScreen;
  private boolean closed;

  public StatusLine(PrintStream err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
  }

  /** Replaces the last status, unless this line has been closed. */
  public synchronized void show(String status) {
    if (!closed) {
      err.print(terminal ? ERASE_LINE + status : status + System.lineSeparator());
      err.flush();
      onScreen = terminal;
    }
  }

  /** Prints a permanent line, which the next status does not overwrite. */
  public synchronized void println(String line) {
    erase();
    err.println(line);
  }

  /** Wraps a stream that may share the terminal, so that its text never lands on the status. */
  public PrintStream sharing(PrintStream out) {
    if (!terminal) {
      return out;
    }
    return new PrintStream(
        new FilterOutputStream(out) {
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            synchronized (StatusLine.this) {
              erase();
              this.out.write(bytes, offset, length);
            }
          }
        },
        true);
  }

  /** Takes the status off the terminal. */
  @Override
  public synchronized void close() {
    erase();
    closed = true;
  }

  private synchronized void erase() {
    if (onScreen) {
      err.print(ERASE_LINE);
      err.flush();
      onScreen = false;
    }
  }
}
