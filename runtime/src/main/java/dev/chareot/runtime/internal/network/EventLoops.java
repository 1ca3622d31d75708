package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.internal.actors.ActorSystems;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The network's threads, one for each lane. A thread starts when its lane is first used. */
final class EventLoops implements AutoCloseable {
  /** The lane of control messages and heartbeats. Its thread also accepts all connections. */
  static final int CONTROL_LANE = 0;

  /** The lanes from 1 to this carry data. */
  static final int DATA_LANES = 8;

  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(3);

  static {
    // Netty would look for a hardware address to name its channels by, and warn if there is none.
    byte[] address = new byte[Long.BYTES];
    ThreadLocalRandom.current().nextBytes(address);
    System.getProperties()
        .putIfAbsent("io.netty.machineId", HexFormat.ofDelimiter(":").formatHex(address));
  }

  private final ThreadFactory threads = new DefaultThreadFactory("chareot-lane", true);
  private final EventLoopGroup group =
      new MultiThreadIoEventLoopGroup(
          1 + DATA_LANES, (ThreadFactory) this::newThread, NioIoHandler.newFactory());
  private final List<EventLoop> loops = Stream.generate(group::next).limit(1 + DATA_LANES).toList();
  private final Consumer<OutOfMemoryError> outOfMemory;

  /**
   * Creates the loops.
   *
   * @param outOfMemory is told when one runs out of memory, which Netty would only log
   */
  EventLoops(Consumer<OutOfMemoryError> outOfMemory) {
    this.outOfMemory = outOfMemory;
  }

  /** An error that escapes from a loop ends it, and Netty keeps that in its future. */
  private Thread newThread(Runnable loop) {
    return threads.newThread(
        () -> {
          loop.run();
          for (EventLoop each : loops) {
            noteFailure(each.terminationFuture().cause());
          }
        });
  }

  EventLoop of(int lane) {
    return loops.get(lane);
  }

  /** Queues a task for a lane's thread, or drops it if the network has closed. */
  void execute(int lane, Runnable task) {
    try {
      of(lane).execute(() -> run(task));
    } catch (RejectedExecutionException closed) {
      // Nothing is sent or delivered after closing.
    }
  }

  /** Runs a task again and again. Runs never pile up behind a thread that was held up. */
  void repeat(int lane, Duration period, Runnable task) {
    long nanos = period.toNanos();
    Future<?> unused =
        of(lane).scheduleWithFixedDelay(() -> run(task), nanos, nanos, TimeUnit.NANOSECONDS);
  }

  private void run(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error thrown) {
      if (!noteFailure(thrown)) {
        LoggerFactory.getLogger(EventLoops.class).error("a task of the network failed", thrown);
      }
    }
  }

  /** Reports a failure that came of a lack of memory, and returns whether this one did. */
  boolean noteFailure(@Nullable Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError error) {
        ActorSystems.reportOutOfMemory(error, outOfMemory);
        return true;
      }
    }
    return false;
  }

  /** Closes every connection and the port, and ends the threads. */
  @Override
  public void close() {
    ShutdownWaits.until(
        group.shutdownGracefully(0, CLOSE_TIMEOUT.toSeconds(), TimeUnit.SECONDS), CLOSE_TIMEOUT);
  }
}
