package dev.chareot.benchmarks.internal.messaging;

import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Measures what the runtime costs besides messages: time around each task, memory for each chare,
 * and CPU time while idle.
 */
final class RuntimeOverheads {
  private static final int TASK_NANOS = 10_000;
  private static final int TASK_CHARES = 16;
  private static final int TASK_ROUNDS = 1250;
  private static final int TRIALS = 11;
  private static final int MANY_CHARES = 1_000_000;
  private static final Duration IDLE_TIME = Duration.ofSeconds(3);

  private RuntimeOverheads() {}

  /**
   * The overhead of sending, scheduling and measuring together, which bounds the cost of measuring
   * alone.
   */
  static double overheadPercent() {
    int iterations = (int) (TASK_NANOS / TaskGranularity.nanosPerIteration());
    try (Chareot chareot = Chareot.start(new Settings().workers(1))) {
      int[] next = {0};
      SteadyStateTimer.nanosPerRound(
          rounds -> ChareotWorkloads.ring(chareot, TASK_CHARES, next, 0, rounds));
      // A core's speed varies by more than the overhead, so each trial times its own plain loop.
      double[] ratios = new double[TRIALS];
      Arrays.setAll(
          ratios,
          trial ->
              (double) ChareotWorkloads.ring(chareot, TASK_CHARES, next, iterations, TASK_ROUNDS)
                  / TaskGranularity.bareNanos(iterations, TASK_CHARES * TASK_ROUNDS));
      Arrays.sort(ratios);
      return 100 * (ratios[TRIALS / 2] - 1);
    }
  }

  /**
   * The heap that a million chares take in a run, beyond what the same objects take outside one.
   */
  static double bytesPerChare() {
    int[] offsets = ChareotWorkloads.ringOffsets(2);
    List<BenchmarkChares.RingChare> chares =
        Stream.generate(() -> new BenchmarkChares.RingChare(offsets, 0, 1))
            .limit(MANY_CHARES)
            .toList();
    try (Chareot chareot = Chareot.start(new Settings().workers(MessagingWorkloads.WORKERS))) {
      return chareot
          .run(
              job -> {
                long before = liveBytes();
                job.createArray(
                    BenchmarkChares.RingNeighbour.class, Shape.of(MANY_CHARES), chares::get);
                job.awaitQuiescence();
                return (double) (liveBytes() - before) / MANY_CHARES;
              })
          .result();
    } finally {
      Reference.reachabilityFence(chares);
    }
  }

  private static long liveBytes() {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return memory.getHeapMemoryUsage().getUsed();
  }

  /** The whole JVM's CPU time while a run's chares have nothing to do. */
  static double idlePercent() {
    try (Chareot chareot = Chareot.start(new Settings().workers(MessagingWorkloads.WORKERS))) {
      return chareot
          .run(
              job -> {
                job.createArray(
                        BenchmarkChares.PingPong.class,
                        Shape.of(2),
                        index -> new BenchmarkChares.PingPongChare())
                    .at(0)
                    .bounce(2);
                job.awaitQuiescence();
                // The first sleep lets the JIT compiler finish its queue, so that its work is not
                // counted.
                Thread.sleep(IDLE_TIME.toMillis());
                Duration before = cpuTime();
                Thread.sleep(IDLE_TIME.toMillis());
                return 100.0 * cpuTime().minus(before).toNanos() / IDLE_TIME.toNanos();
              })
          .result();
    }
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
