package dev.chareot.cli.internal.bench;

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

/** What the runtime costs a program besides its messages: time around tasks, memory, idle CPU. */
final class Footprint {
  private static final int TASK_NANOS = 10_000;
  private static final int TASK_CHARES = 16;
  private static final int TASK_ROUNDS = 1250;
  private static final int TRIALS = 11;
  private static final int MANY_CHARES = 1_000_000;
  private static final Duration IDLE_TIME = Duration.ofSeconds(3);

  private Footprint() {}

  /** Sending, scheduling and measuring together, so a bound on what measuring costs. */
  static double overheadPercent() {
    int iterations = (int) (TASK_NANOS / Granularity.nanosPerIteration());
    try (Chareot chareot = Chareot.start(new Settings().workers(1))) {
      int[] next = {0};
      Timing.nanosPerRound(rounds -> ChareotContender.ring(chareot, TASK_CHARES, next, 0, rounds));
      // A core's speed wanders by more than the overhead, so each trial has its own bare run.
      double[] ratios = new double[TRIALS];
      Arrays.setAll(
          ratios,
          trial ->
              (double) ChareotContender.ring(chareot, TASK_CHARES, next, iterations, TASK_ROUNDS)
                  / Granularity.bareNanos(iterations, TASK_CHARES * TASK_ROUNDS));
      Arrays.sort(ratios);
      return 100 * (ratios[TRIALS / 2] - 1);
    }
  }

  /**
   * The heap that a million chares take in a run, beyond what the same objects take outside one.
   */
  static double bytesPerChare() {
    int[] offsets = ChareotContender.ringOffsets(2);
    List<BenchChares.RingMember> chares =
        Stream.generate(() -> new BenchChares.RingMember(offsets, 0, 1))
            .limit(MANY_CHARES)
            .toList();
    try (Chareot chareot = Chareot.start(new Settings().workers(Contender.WORKERS))) {
      return chareot
          .run(
              job -> {
                long before = liveBytes();
                job.createArray(BenchChares.Neighbour.class, Shape.of(MANY_CHARES), chares::get);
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
    try (Chareot chareot = Chareot.start(new Settings().workers(Contender.WORKERS))) {
      return chareot
          .run(
              job -> {
                job.createArray(
                        BenchChares.Ball.class, Shape.of(2), index -> new BenchChares.Player())
                    .at(0)
                    .hit(2);
                job.awaitQuiescence();
                // The compiler finishes its queue in the first stretch.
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
