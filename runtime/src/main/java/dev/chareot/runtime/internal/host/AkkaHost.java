package dev.chareot.runtime.internal.host;

import akka.actor.Cancellable;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.DispatcherSelector;
import akka.actor.typed.javadsl.Behaviors;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.chareot.runtime.internal.run.Roster;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** An actor system whose actors are workers, each on a thread of its own. It opens no port. */
public final class AkkaHost implements Host {
  /** A chare in an endless loop cannot be stopped; closing gives up on its thread after this. */
  private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(5);

  private static final String CONFIGURATION =
      """
      akka {
        daemonic = on
        loglevel = OFF
        stdout-loglevel = OFF
        use-slf4j = off
        log-dead-letters = 0
        library-extensions = []
        jvm-shutdown-hooks = off
        jvm-exit-on-fatal-error = off
        coordinated-shutdown.run-by-actor-system-terminate = off
        coordinated-shutdown.terminate-actor-system = off
        actor.default-dispatcher.shutdown-timeout = 10ms
        actor.internal-dispatcher.shutdown-timeout = 10ms
      }
      chareot-worker {
        type = PinnedDispatcher
        executor = thread-pool-executor
        shutdown-timeout = 10ms
      }
      """;

  /** Threads are named after their system, which is how closing finds its own. */
  private final String name = "chareot-" + UUID.randomUUID().toString().substring(0, 8);

  private final AtomicLong actors = new AtomicLong();
  private final CompletableFuture<ActorSystem<Void>> system = new CompletableFuture<>();
  private volatile boolean closed;

  /** Starts the system in the background, while the program reads its input. */
  public AkkaHost() {
    CompletableFuture<ActorSystem<Void>> unused =
        system.completeAsync(this::newSystem, task -> new Thread(task, name + "-start").start());
  }

  private ActorSystem<Void> newSystem() {
    // The embedding program's application.conf is not read: it may be meant for its own Akka.
    Config defaults = ConfigFactory.defaultReference(AkkaHost.class.getClassLoader());
    Config config = ConfigFactory.parseString(CONFIGURATION).withFallback(defaults);
    return ActorSystem.create(Behaviors.empty(), name, config);
  }

  @Override
  public Engine newEngine(Roster roster) {
    return new AkkaEngine(this, roster);
  }

  boolean isClosed() {
    return closed;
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
    long deadline = System.nanoTime() + CLOSE_PATIENCE.toNanos();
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

  private List<Thread> ownThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith(name))
        .toList();
  }
}
