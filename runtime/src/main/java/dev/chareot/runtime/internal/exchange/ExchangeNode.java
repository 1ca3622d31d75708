package dev.chareot.runtime.internal.exchange;

import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import dev.chareot.runtime.internal.transport.Transport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs one JVM's part of each joint computation, on its first worker. */
public final class ExchangeNode {
  private final Sender sender;
  private final Transport transport;
  private final Roster roster;
  private final Map<Long, FrameBuffer> buffers = new HashMap<>();

  /**
   * What one JVM sends another in a stage of a superstep.
   *
   * @param slot names the superstep and the stage
   */
  private record Frame(long session, long slot, int from, Object body, boolean counted)
      implements Envelope<ExchangeNode> {
    @Override
    public Class<ExchangeNode> protocol() {
      return ExchangeNode.class;
    }

    @Override
    public void openAt(ExchangeNode node) {
      node.bufferOf(session).add(slot, from, body);
    }
  }

  /** Brings work back to the worker's own loop. It never leaves its JVM. */
  private record Resumption(ExchangeNode owner, Runnable work) implements Envelope<ExchangeNode> {
    @Override
    public Class<ExchangeNode> protocol() {
      return ExchangeNode.class;
    }

    /** A join or a leave replaces the workers, whose computations then end where they are. */
    @Override
    public void openAt(ExchangeNode node) {
      if (node.equals(owner)) {
        work.run();
      }
    }

    @Override
    public boolean counted() {
      return false;
    }
  }

  public ExchangeNode(Sender sender, Transport transport, Roster roster) {
    this.sender = sender;
    this.transport = transport;
    this.roster = roster;
  }

  /**
   * Starts this JVM's part of a computation, whose failure fails the run.
   *
   * @param session the same in every JVM, and never used before
   * @param background runs the computation's own code beside the steps, unseen by quiescence
   *     detection. If it is null this worker does, and the run is not quiescent before the end
   * @param then gets the result on this worker's thread
   */
  public <T> void run(
      long session,
      @Nullable Executor background,
      Function<Supersteps, CompletableFuture<T>> computation,
      Consumer<T> then) {
    boolean inline = background == null;
    Executor computing = background == null ? Runnable::run : background;
    Executor toLoop =
        inline
            ? work -> sender.sendToSelfInOrder(new Resumption(this, work))
            : work -> transport.send(sender.self(), List.of(new Resumption(this, work)));
    int self = roster.jvmOf(sender.self());
    Supersteps steps =
        new RelayedSupersteps(
            roster,
            self,
            bufferOf(session),
            (jvm, slot, body) ->
                sender.sendAtOnce(
                    roster.firstWorkerOf(jvm), new Frame(session, slot, self, body, inline)),
            toLoop,
            computing);
    CompletableFuture<?> unused =
        CompletableFuture.completedFuture(steps)
            .thenComposeAsync(computation, computing)
            .whenComplete(
                (result, failure) -> toLoop.execute(() -> finish(session, result, failure, then)));
  }

  private <T> void finish(long session, T result, @Nullable Throwable failure, Consumer<T> then) {
    buffers.remove(session);
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (cause instanceof Error error) {
      throw error;
    }
    if (cause != null) {
      throw cause instanceof RuntimeException unchecked
          ? unchecked
          : new CompletionException(cause);
    }
    then.accept(result);
  }

  private FrameBuffer bufferOf(long session) {
    return buffers.computeIfAbsent(session, first -> new FrameBuffer());
  }
}
