package dev.chareot.cli.internal.console;

import dev.chareot.runtime.Chareot;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reports a full heap, even when too little is left to build the message. */
public final class OutOfMemoryHandler implements Thread.UncaughtExceptionHandler {
  private static final int MEGABYTE = 1 << 20;

  static final String MESSAGE =
      "out of memory with a heap of "
          + Runtime.getRuntime().maxMemory() / MEGABYTE
          + " MB; make the problem smaller, spread it over more JVMs, or raise -Xmx in JAVA_TOOL_OPTIONS";

  private final byte[] line =
      (CommandFailure.PREFIX + MESSAGE + "\n").getBytes(StandardCharsets.UTF_8);

  @SuppressWarnings("UnusedVariable") // Releasing it frees enough heap to report the error.
  private byte @Nullable [] reserve = new byte[2 * MEGABYTE];

  private volatile @Nullable Chareot runtime;

  private OutOfMemoryHandler() {}

  /** Makes the handler also tell the other JVMs of this runtime's cluster. */
  public static void alsoNotifyCluster(Chareot runtime) {
    if (Thread.getDefaultUncaughtExceptionHandler() instanceof OutOfMemoryHandler handler) {
      handler.runtime = runtime;
    }
  }

  /**
   * Installs the handler, so that a thread that runs out of memory ends the JVM with one message.
   */
  public static void install() {
    Thread.setDefaultUncaughtExceptionHandler(new OutOfMemoryHandler());
  }

  @Override
  public synchronized void uncaughtException(Thread thread, Throwable thrown) {
    if (thrown instanceof OutOfMemoryError error) {
      reserve = null;
      try {
        System.err.write(line, 0, line.length);
        System.err.flush();
        Chareot current = runtime;
        if (current != null) {
          current.announceOutOfMemory(error);
        }
      } finally {
        Runtime.getRuntime().halt(CommandFailure.RUN_FAILED);
      }
    }
    System.err.println(
        "warning: in thread " + thread.getName() + ", " + CommandFailure.of(thrown).message());
  }
}
