package dev.chareot.runtime.internal.host;

import akka.actor.Cancellable;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.assembly.RunContext;
import dev.chareot.runtime.internal.assembly.Worker;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.quiescence.QuiescenceDetector;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Tree;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs each of this JVM's workers in an actor. */
final class AkkaEngine implements Engine {
  private static final long PAUSE_NANOS = 200_000_000;
  private static final Duration TIMER_PERIOD = Duration.ofSeconds(1);

  private final AkkaHost host;
  private final List<WorkerActor> actors;
  private final int firstWorker;
  private final Thread programThread = Thread.currentThread();
  private @Nullable CompletableFuture<Cancellable> timer;

  AkkaEngine(AkkaHost host, Roster roster) {
    int[] local = roster.localWorkers();
    int workers = local.length;
    this.firstWorker = local[0];
    // With more workers than cores, one that spins only keeps another from running.
    boolean spin = workers <= Runtime.getRuntime().availableProcessors();
    this.host = host;
    this.actors =
        Stream.generate(() -> new WorkerActor(spin, roster.jvms() > 1)).limit(workers).toList();
  }

  @Override
  public void start(List<Worker> workers) {
    for (Worker worker : workers) {
      actors.get(worker.id() - firstWorker).start(host, worker);
    }
    if (firstWorker == Tree.ROOT) {
      RunContext run = workers.get(0).run();
      timer = host.repeat(TIMER_PERIOD, () -> tick(run));
    }
  }

  /**
   * Checks deadlines and interrupts from a timer, because they must be noticed even if the program
   * never waits.
   */
  private void tick(RunContext run) {
    run.program().noticeInterrupt();
    // Before the program's first send, other JVMs may not be listening yet.
    if (run.sender().sent() > 0) {
      send(Tree.ROOT, List.of(new QuiescenceDetector.LivenessCheck()));
    }
  }

  @Override
  public void send(int worker, List<Envelope<?>> batch) {
    actors.get(worker - firstWorker).offer(batch);
  }

  @Override
  public @Nullable List<Envelope<?>> poll(int worker) {
    return actors.get(worker - firstWorker).poll();
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public LongUnaryOperator newLoadClock() {
    return new OnCoreClock();
  }

  @Override
  public boolean pauseUntil(BooleanSupplier condition) {
    long deadline = System.nanoTime() + PAUSE_NANOS;
    while (!condition.getAsBoolean()) {
      long left = deadline - System.nanoTime();
      host.requireAlive();
      if (left <= 0) {
        return false;
      }
      if (programThread.isInterrupted()) {
        throw new RunFailedException("the run was interrupted", null);
      }
      LockSupport.parkNanos(left);
    }
    return true;
  }

  @Override
  public void wakeProgram() {
    LockSupport.unpark(programThread);
  }

  @Override
  public void stop() {
    if (timer != null) {
      CompletableFuture<Void> unused = timer.thenAccept(Cancellable::cancel);
    }
    actors.forEach(WorkerActor::stop);
  }
}
