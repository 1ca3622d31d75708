package dev.chareot.cli.internal.console;

import dev.chareot.runtime.Chareot;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reports a full heap, even when too little is left to build the message. */
public final class HeapExhaustion implements Thread.UncaughtExceptionHandler {
  private static final int MEGABYTE = 1 << 20;

  static final String MESSAGE =
      "out of memory with a heap of "
          + Runtime.getRuntime().maxMemory() / MEGABYTE
          + " MB; make the problem smaller, or raise -Xmx in JAVA_TOOL_OPTIONS";

  private final byte[] line = (Failure.PREFIX + MESSAGE + "\n").getBytes(StandardCharsets.UTF_8);

  @SuppressWarnings("UnusedVariable") // Dropping it frees room to link the calls that follow.
  private byte @Nullable [] reserve = new byte[2 * MEGABYTE];

  private volatile @Nullable Chareot runtime;

  private HeapExhaustion() {}

  /** From now on, the other JVMs of this runtime's cluster are told as well. */
  public static void alsoTell(Chareot runtime) {
    if (Thread.getDefaultUncaughtExceptionHandler() instanceof HeapExhaustion handler) {
      handler.runtime = runtime;
    }
  }

  /** From now on, a thread that dies for lack of memory ends the JVM with one message. */
  public static void watch() {
    Thread.setDefaultUncaughtExceptionHandler(new HeapExhaustion());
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
        Runtime.getRuntime().halt(Failure.RUN_FAILED);
      }
    }
    System.err.println(
        "warning: in thread " + thread.getName() + ", " + Failure.of(thrown).message());
  }
}
