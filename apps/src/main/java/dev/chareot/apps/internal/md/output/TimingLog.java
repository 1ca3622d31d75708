package dev.chareot.apps.internal.md.output;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;

/** Prints NAMD's TIMING and PERFORMANCE lines. */
final class TimingLog {
  private static final double NANOS_PER_SECOND = 1e9;
  private static final double SECONDS_PER_HOUR = 3600;
  private static final double SECONDS_PER_DAY = 24 * SECONDS_PER_HOUR;
  private static final double FS_PER_NS = 1e6;
  private static final double BYTES_PER_MB = 1 << 20;

  /** The wall and processor clocks at a step, in seconds. */
  record Mark(int step, double wall, double cpu) {
    static Mark now(int step) {
      Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
      return new Mark(step, System.nanoTime() / NANOS_PER_SECOND, cpu.toNanos() / NANOS_PER_SECOND);
    }
  }

  private final PrintStream out;
  private final double timestepFs;
  private final Mark start;
  private int lastStep;
  private Mark stageStart;
  private Mark previous;

  TimingLog(PrintStream out, double timestepFs, int lastStep, Mark start) {
    this.out = out;
    this.timestepFs = timestepFs;
    this.lastStep = lastStep;
    this.start = start;
    this.stageStart = start;
    this.previous = start;
  }

  void endAt(int step) {
    lastStep = step;
  }

  void beginStage(Mark now) {
    stageStart = now;
    previous = now;
  }

  /** Prints the mean time for a step since the previous TIMING line. */
  void timing(Mark now) {
    int steps = now.step - previous.step;
    double wallPerStep = (now.wall - previous.wall) / steps;
    Runtime heap = Runtime.getRuntime();
    out.printf(
        Locale.ROOT,
        "TIMING: %d  CPU: %g, %g/step  Wall: %g, %g/step, %g hours remaining, %f MB of memory in use.%n",
        now.step,
        now.cpu - start.cpu,
        (now.cpu - previous.cpu) / steps,
        now.wall - start.wall,
        wallPerStep,
        wallPerStep * (lastStep - now.step) / SECONDS_PER_HOUR,
        (heap.totalMemory() - heap.freeMemory()) / BYTES_PER_MB);
    previous = now;
  }

  /** Prints the mean speed of the stage so far. */
  void performance(Mark now) {
    double wallPerStep = (now.wall - stageStart.wall) / (now.step - stageStart.step);
    out.printf(
        Locale.ROOT,
        "PERFORMANCE: %d  averaging %g ns/day, %g sec/step%n",
        now.step,
        timestepFs / FS_PER_NS * SECONDS_PER_DAY / wallPerStep,
        wallPerStep);
  }
}
