package dev.chareot.cli.internal.cluster;

import dev.chareot.cli.internal.console.Failure;
import dev.chareot.runtime.RunFailedException;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * A JVM that this one has started. Its standard input brings it the run's secret, which no other
 * user can see there. After that it is a lifeline: the system closes that pipe however the parent
 * ends, even by {@code kill -9}, and the child then ends too.
 */
public final class ChildJvm {
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(2);

  /** What every JVM prints as it starts, and the parent's has printed already. */
  private static final Pattern START_NOTICE =
      Pattern.compile("WARNING: Using incubator modules.*|.* VM warning: .*");

  private final Process process;
  private final CompletableFuture<Void> drained;
  private volatile String lastWords = "";

  ChildJvm(ProcessBuilder command, byte[] secret, Consumer<String> out, Consumer<String> err)
      throws IOException {
    process = command.start();
    drained =
        CompletableFuture.allOf(
            relay(process.inputReader(), out),
            relay(process.errorReader(), line -> sift(line, err)));
    try {
      process.getOutputStream().write(secret.length);
      process.getOutputStream().write(secret);
      process.getOutputStream().flush();
    } catch (IOException gone) {
      // It has ended already, which its ending reports.
    }
  }

  /** In a child: the run's secret, which is empty if the run uses keys. */
  public static byte[] readSecret() {
    try {
      DataInputStream parent = new DataInputStream(System.in);
      byte[] secret = new byte[parent.readUnsignedByte()];
      parent.readFully(secret);
      return secret;
    } catch (IOException gone) {
      throw new RunFailedException("the JVM that started this one has ended", null);
    }
  }

  /** In a child: ends this JVM when its parent is gone or lets go. */
  public static void holdLifeline() {
    startDaemon(
        () -> {
          try {
            System.in.transferTo(OutputStream.nullOutputStream());
          } catch (IOException broken) {
            // That is the end of the line as well.
          }
          Runtime.getRuntime().halt(Failure.RUN_FAILED);
        });
  }

  long pid() {
    return process.pid();
  }

  /** Completes with how it ended, once all its output is passed on. */
  CompletableFuture<String> ending() {
    return drained
        .thenCompose(done -> process.onExit())
        .thenApply(ended -> lastWords.isEmpty() ? "status " + ended.exitValue() : lastWords);
  }

  /** Whether it ended with a message of its own. */
  boolean hadLastWords() {
    return !lastWords.isEmpty();
  }

  /** Lets go of it, and kills it if it does not end, as a stopped one would not. */
  CompletableFuture<?> end() {
    try {
      process.getOutputStream().close();
    } catch (IOException gone) {
      // It has ended already.
    }
    return ending()
        .completeOnTimeout("", EXIT_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .thenCompose(ended -> process.destroyForcibly().onExit());
  }

  private void sift(String line, Consumer<String> err) {
    if (line.startsWith(Failure.PREFIX)) {
      lastWords = line.substring(Failure.PREFIX.length());
    } else if (!hadLastWords() && !START_NOTICE.matcher(line).matches()) {
      err.accept(line);
    }
  }

  private static CompletableFuture<Void> relay(BufferedReader lines, Consumer<String> to) {
    return CompletableFuture.runAsync(() -> lines.lines().forEach(to), ChildJvm::startDaemon)
        .exceptionally(closed -> null);
  }

  private static void startDaemon(Runnable task) {
    Thread thread = new Thread(task, "chareot-pipe");
    thread.setDaemon(true);
    thread.start();
  }
}
