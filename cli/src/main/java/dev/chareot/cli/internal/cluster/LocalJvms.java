package dev.chareot.cli.internal.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The JVMs that {@code --jvms} starts. One that ends before the run begins is replaced. */
final class LocalJvms implements AutoCloseable {
  private static final int MOST_REPLACEMENTS = 3;

  /** Completes with the reason if the JVMs cannot be had. */
  final CompletableFuture<String> failure = new CompletableFuture<>();

  private final Consumer<String> out;
  private final Consumer<String> err;
  private final List<ChildJvm> children = new ArrayList<>();
  private boolean begun;
  private boolean over;

  private interface Starter {
    ChildJvm start() throws IOException;
  }

  LocalJvms(Consumer<String> out, Consumer<String> err) {
    this.out = out;
    this.err = err;
  }

  void start(ProcessBuilder command, byte[] secret) {
    start(() -> new ChildJvm(command, secret, out, err), MOST_REPLACEMENTS);
  }

  /** From now on a JVM's loss is the runtime's business. */
  synchronized void runBegan() {
    begun = true;
  }

  /** From now on the JVMs are expected to end, and whatever they say of it is no news. */
  synchronized void runEnded() {
    over = true;
  }

  private synchronized void start(Starter command, int replacementsLeft) {
    try {
      ChildJvm child = command.start();
      children.add(child);
      err.accept("cluster: started a JVM with pid " + child.pid());
      CompletableFuture<?> unused =
          child.ending().thenAccept(how -> ended(child, how, command, replacementsLeft));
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
    children.stream().map(ChildJvm::end).toList().forEach(CompletableFuture::join);
  }
}
