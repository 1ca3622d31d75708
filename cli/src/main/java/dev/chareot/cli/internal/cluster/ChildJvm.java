package dev.chareot.cli.internal.cluster;

import dev.chareot.cli.internal.console.CommandFailure;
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
 * A JVM that this one has started. The child reads the run's secret from its standard input, where
 * no other user can see it. It then watches that pipe, which the system closes however the parent
 * ends, even by {@code kill -9}, and exits when it closes.
 */
public final class ChildJvm {
  private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(2);

  /**
   * Start-up warnings that every JVM prints. They are dropped, since the parent has printed them
   * already.
   */
  private static final Pattern START_NOTICE =
      Pattern.compile("WARNING: Using incubator modules.*|.* VM warning: .*");

  private final Process process;
  private final CompletableFuture<Void> drained;
  private volatile String errorMessage = "";

  ChildJvm(ProcessBuilder command, byte[] secret, Consumer<String> out, Consumer<String> err)
      throws IOException {
    process = command.start();
    drained =
        CompletableFuture.allOf(
            relay(process.inputReader(), out),
            relay(process.errorReader(), line -> filterError(line, err)));
    try {
      process.getOutputStream().write(secret.length);
      process.getOutputStream().write(secret);
      process.getOutputStream().flush();
    } catch (IOException gone) {
      // The child has already exited, and exitReason() reports why.
    }
  }

  /** Called in the child to read the run's secret, which is empty if the run uses keys. */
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

  /** Called in the child to make it exit when the parent ends or closes the pipe. */
  public static void exitWithParent() {
    startDaemon(
        () -> {
          try {
            System.in.transferTo(OutputStream.nullOutputStream());
          } catch (IOException broken) {
            // A broken pipe also means that the parent is gone.
          }
          Runtime.getRuntime().halt(CommandFailure.RUN_FAILED);
        });
  }

  long pid() {
    return process.pid();
  }

  /**
   * Completes with the child's error message or exit status, once all its output has been relayed.
   */
  CompletableFuture<String> exitReason() {
    return drained
        .thenCompose(done -> process.onExit())
        .thenApply(ended -> errorMessage.isEmpty() ? "status " + ended.exitValue() : errorMessage);
  }

  /** Whether the child has printed an error message of its own. */
  boolean reportedError() {
    return !errorMessage.isEmpty();
  }

  /**
   * Closes the pipe so that the child exits, and kills it if it does not, as a suspended process
   * would not.
   */
  CompletableFuture<?> stop() {
    try {
      process.getOutputStream().close();
    } catch (IOException gone) {
      // The child has already exited.
    }
    return exitReason()
        .completeOnTimeout("", EXIT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .thenCompose(ended -> process.destroyForcibly().onExit());
  }

  private void filterError(String line, Consumer<String> err) {
    if (line.startsWith(CommandFailure.PREFIX)) {
      errorMessage = line.substring(CommandFailure.PREFIX.length());
    } else if (!reportedError() && !START_NOTICE.matcher(line).matches()) {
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
