package dev.chareot.benchmarks.internal.process;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The child processes and temporary files of one measurement. Closing the scope ends the processes,
 * with their own children, and deletes the files. If the JVM shuts down first, as on Ctrl-C, a hook
 * does the same.
 */
public final class ProcessScope implements AutoCloseable {
  private static final int BAD_INPUT = 2;

  /** How long a process has to end by itself before it is killed. */
  private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(2);

  private final Path folder;
  private final List<Process> children = new ArrayList<>();
  private final Thread shutdownHook = new Thread(this::release, "chareot-bench-cleanup");
  private boolean released;

  private ProcessScope(Path folder) {
    this.folder = folder;
  }

  public static ProcessScope open() throws IOException {
    ProcessScope scope = new ProcessScope(Files.createTempDirectory("chareot-bench"));
    try {
      Runtime.getRuntime().addShutdownHook(scope.shutdownHook);
    } catch (IllegalStateException shuttingDown) {
      scope.release();
      throw stopped();
    }
    return scope;
  }

  /** The folder for temporary files. */
  public Path folder() {
    return folder;
  }

  public synchronized Process start(ProcessBuilder command) throws IOException {
    if (released) {
      throw stopped();
    }
    Process child = command.start();
    children.add(child);
    return child;
  }

  /** Waits at most so long for a process, and returns whether it has ended. */
  public static boolean awaitExit(Process child, Duration timeout) {
    try {
      return child.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw stopped();
    }
  }

  /**
   * Waits for a process, and fails as it did if its status is not 0.
   *
   * @param label names the process in that failure
   * @param details gives further text for that failure
   */
  public static void awaitSuccess(Process child, String label, Supplier<String> details) {
    int status;
    try {
      status = child.waitFor();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw stopped();
    }
    if (status != 0) {
      String message = "'" + label + "' ended with status " + status + details.get();
      throw status == BAD_INPUT
          ? new BadInputException(message)
          : new RunFailedException(message, null);
    }
  }

  private static RunFailedException stopped() {
    return new RunFailedException("the benchmark was stopped", null);
  }

  @Override
  public void close() {
    release();
    try {
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException shuttingDown) {
      // The hook has already begun, and finds nothing left to do.
    }
  }

  private synchronized void release() {
    if (!released) {
      released = true;
      children.stream().filter(Process::isAlive).forEach(ProcessScope::end);
      deleteFolder();
    }
  }

  private static void end(Process child) {
    // Once the child has gone, the system no longer says which processes were its own.
    List<ProcessHandle> descendants = child.descendants().toList();
    child.destroy();
    child.onExit().completeOnTimeout(child, EXIT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).join();
    descendants.forEach(ProcessHandle::destroyForcibly);
    child.destroyForcibly().onExit().join();
  }

  private void deleteFolder() {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException leftBehind) {
      // A temporary file that stays is no reason to lose a measurement.
    }
  }
}
