package dev.chareot.cli.internal.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Starts and stops the JVMs of {@code --jvms}, and replaces one that ends before the run begins.
 */
final class LocalJvmSupervisor implements AutoCloseable {
  private static final int MOST_REPLACEMENTS = 3;

  /** Completes with the reason if the JVMs cannot be started. */
  final CompletableFuture<String> failure = new CompletableFuture<>();

  private final Consumer<String> out;
  private final Consumer<String> err;
  private final List<ChildJvm> children = new ArrayList<>();
  private boolean begun;
  private boolean over;

  private interface Starter {
    ChildJvm start() throws IOException;
  }

  LocalJvmSupervisor(Consumer<String> out, Consumer<String> err) {
    this.out = out;
    this.err = err;
  }

  void start(ProcessBuilder command, byte[] secret) {
    start(() -> new ChildJvm(command, secret, out, err), MOST_REPLACEMENTS);
  }

  /** Stops replacing JVMs, since the runtime handles the loss of one during a run. */
  synchronized void runBegan() {
    begun = true;
  }

  /** Stops reporting JVMs that end, since they are expected to once the run is over. */
  synchronized void runEnded() {
    over = true;
  }

  private synchronized void start(Starter command, int replacementsLeft) {
    try {
      ChildJvm child = command.start();
      children.add(child);
      err.accept("cluster: started a JVM with pid " + child.pid());
      CompletableFuture<?> unused =
          child.exitReason().thenAccept(how -> ended(child, how, command, replacementsLeft));
    } catch (IOException refused) {
      failure.complete("cannot start a JVM: " + refused.getMessage());
    }
  }

  private synchronized void ended(
      ChildJvm child, String how, Starter command, int replacementsLeft) {
    if (over) {
      return;
    }
    err.accept("cluster: the JVM with pid " + child.pid() + " has ended (" + how + ")");
    if (begun) {
      return;
    }
    if (replacementsLeft > 0) {
      start(command, replacementsLeft - 1);
    } else {
      failure.complete("a JVM of --jvms ended again and again before the run began: " + how);
    }
  }

  @Override
  public void close() {
    runEnded();
    children.stream().map(ChildJvm::stop).toList().forEach(CompletableFuture::join);
  }
}
