package dev.chareot.runtime.internal.host;

import akka.actor.Cancellable;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.DispatcherSelector;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.actors.ActorSystems;
import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.storage.ShardStore;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An actor system whose actors are workers, each on a thread of its own. It opens no port. */
public final class AkkaHost implements AutoCloseable {
  /**
   * How long closing waits for threads. It needs a limit, because a chare in an endless loop cannot
   * be stopped.
   */
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

  private static final String CONFIGURATION =
      """
      akka {
        library-extensions = []
        actor.internal-dispatcher.shutdown-timeout = 10ms
      }
      chareot-worker {
        type = PinnedDispatcher
        executor = thread-pool-executor
        shutdown-timeout = 10ms
      }
      """;

  /** The system's name. Its threads are named after it, which is how closing finds them. */
  private final String name = "chareot-" + UUID.randomUUID().toString().substring(0, 8);

  private final AtomicLong actors = new AtomicLong();
  private final CompletableFuture<ActorSystem<Void>> system = new CompletableFuture<>();
  private volatile boolean closed;
  private volatile @Nullable OutOfMemoryError fatalError;

  /** Starts the system in the background, while the program reads its input. */
  public AkkaHost() {
    CompletableFuture<ActorSystem<Void>> unused =
        system.completeAsync(this::newSystem, task -> newThread("start", task).start());
  }

  private ActorSystem<Void> newSystem() {
    Config config = ActorSystems.withDefaults(ConfigFactory.parseString(CONFIGURATION));
    return ActorSystems.start(name, config, UnaryOperator.identity(), this::ranOutOfMemory);
  }

  /** Fails the current run and any later one, because a thread that they need has died. */
  public void ranOutOfMemory(OutOfMemoryError error) {
    fatalError = error;
  }

  /** Throws if the runtime is closed, or one of its threads has died. */
  public void requireAlive() {
    OutOfMemoryError error = fatalError;
    if (error != null) {
      throw new RunFailedException("a thread of the runtime ran out of memory", error);
    }
    if (closed) {
      throw new RunFailedException("the runtime was closed", null);
    }
  }

  /** An engine for this JVM's workers. It must be asked for on the program's thread. */
  public Engine newEngine(ShardStore store) {
    return new AkkaEngine(this, store);
  }

  /** A thread that closing waits for. */
  public Thread newThread(String purpose, Runnable task) {
    return new Thread(task, name + "-" + purpose);
  }

  /** Runs a task again and again, until it is cancelled. */
  CompletableFuture<Cancellable> repeat(Duration period, Runnable task) {
    return system.thenApply(
        started ->
            started
                .scheduler()
                .scheduleWithFixedDelay(period, period, task, started.executionContext()));
  }

  <T> CompletableFuture<ActorRef<T>> spawnPinned(Behavior<T> behavior) {
    String actor = "worker-" + actors.getAndIncrement();
    return system.thenApply(
        started ->
            started.systemActorOf(
                behavior, actor, DispatcherSelector.fromConfig("chareot-worker")));
  }

  @Override
  public void close() {
    closed = true;
    system.join().terminate();
    long deadline = System.nanoTime() + CLOSE_TIMEOUT.toNanos();
    // An interruption that ended a run must not also cut short the wait for its threads.
    boolean interrupted = Thread.interrupted();
    try {
      // Shutting down can start threads of its own, so look until none is left.
      List<Thread> threads = ownThreads();
      while (!threads.isEmpty() && System.nanoTime() < deadline) {
        TimeUnit.NANOSECONDS.timedJoin(threads.get(0), deadline - System.nanoTime());
        threads = ownThreads();
      }
    } catch (InterruptedException again) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * The JDK's list drops a thread that ends while it is being made, and lacks any that this thread
   * started just before. So an empty list is believed only if the next is empty too.
   */
  private List<Thread> ownThreads() {
    List<Thread> threads = listOwnThreads();
    return threads.isEmpty() ? listOwnThreads() : threads;
  }

  private List<Thread> listOwnThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith(name))
        .toList();
  }
}
