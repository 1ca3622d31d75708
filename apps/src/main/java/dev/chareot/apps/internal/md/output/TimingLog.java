package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.Simulation;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;

/** Prints NAMD's lines of timing. Processor time and memory are those of the leader's JVM. */
final class TimingLog {
  private static final double NANOS_PER_SECOND = 1e9;
  private static final double SECONDS_PER_HOUR = 3600;
  private static final double SECONDS_PER_DAY = 24 * SECONDS_PER_HOUR;
  private static final double FS_PER_NS = 1e6;
  private static final double BYTES_PER_MB = 1 << 20;

  /**
   * Scripts take the first benchmark line, so none may cover the time that the JVM takes to
   * compile.
   */
  private static final double WARM_UP_SECONDS = 10;

  /** The wall and processor clocks at a step, in seconds. */
  record Mark(int step, double wall, double cpu) {
    static Mark now(int step) {
      Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
      return new Mark(step, System.nanoTime() / NANOS_PER_SECOND, cpu.toNanos() / NANOS_PER_SECOND);
    }
  }

  private final PrintStream out;
  private final double timestepFs;
  private final int workers;
  private final boolean nsPerDay;
  private final Mark start;
  private int lastStep;
  private Mark stageStart;
  private Mark previous;
  private Mark lastBenchmark;
  private Mark earlierBenchmark;

  TimingLog(PrintStream out, Simulation simulation, int workers, boolean nsPerDay, Mark start) {
    this.out = out;
    this.timestepFs = simulation.dynamics().timestepFs();
    this.lastStep = simulation.lastStep();
    this.workers = workers;
    this.nsPerDay = nsPerDay;
    this.start = start;
    this.stageStart = start;
    this.previous = start;
    this.lastBenchmark = start;
    this.earlierBenchmark = start;
  }

  void endAt(int step) {
    lastStep = step;
  }

  void beginStage(Mark now) {
    stageStart = now;
    previous = now;
    lastBenchmark = now;
    earlierBenchmark = now;
  }

  /** Prints the mean time for a step since the previous TIMING line. */
  void timing(Mark now, int numbered) {
    double wallPerStep = wallPerStep(previous, now);
    out.printf(
        Locale.ROOT,
        "TIMING: %d  CPU: %g, %g/step  Wall: %g, %g/step%s, %g hours remaining, %f MB of memory in use.%n",
        numbered,
        now.cpu - start.cpu,
        (now.cpu - previous.cpu) / (now.step - previous.step),
        now.wall - start.wall,
        wallPerStep,
        nsPerDay ? String.format(Locale.ROOT, ", %g ns/days", speed(wallPerStep)) : "",
        wallPerStep * Math.max(0, lastStep - now.step) / SECONDS_PER_HOUR,
        megabytesInUse());
    previous = now;
  }

  /** Prints the mean speed of the stage so far. */
  void performance(Mark now, int numbered) {
    double wallPerStep = wallPerStep(stageStart, now);
    out.printf(
        Locale.ROOT,
        "PERFORMANCE: %d  averaging %g ns/day, %g sec/step%n",
        numbered,
        speed(wallPerStep),
        wallPerStep);
  }

  /**
   * Prints the speed since the last such line or, if that was recent, since the one before.
   *
   * @param last whether the run ends here, so that no better figure will follow
   */
  void benchmark(Mark now, boolean last) {
    boolean recent = now.step - lastBenchmark.step < lastBenchmark.step - earlierBenchmark.step;
    Mark from = recent ? earlierBenchmark : lastBenchmark;
    double wallPerStep = wallPerStep(from, now);
    boolean initial = !last && from.wall - start.wall < WARM_UP_SECONDS;
    out.printf(
        Locale.ROOT,
        "Info: %s time: %d CPUs %g s/step %g %s %g MB memory%n",
        initial ? "Initial" : "Benchmark",
        workers,
        wallPerStep,
        nsPerDay ? speed(wallPerStep) : 1 / speed(wallPerStep),
        nsPerDay ? "ns/day" : "days/ns",
        megabytesInUse());
    earlierBenchmark = lastBenchmark;
    lastBenchmark = now;
  }

  /** Prints the times of the whole job. */
  void wallClock() {
    Mark now = Mark.now(lastStep);
    out.printf(
        Locale.ROOT,
        "WallClock: %f  CPUTime: %f  Memory: %f MB%n",
        now.wall - start.wall,
        now.cpu - start.cpu,
        megabytesInUse());
  }

  private static double wallPerStep(Mark from, Mark to) {
    return (to.wall - from.wall) / (to.step - from.step);
  }

  /** In ns/day. */
  private double speed(double wallPerStep) {
    return timestepFs / FS_PER_NS * SECONDS_PER_DAY / wallPerStep;
  }

  private static double megabytesInUse() {
    Runtime heap = Runtime.getRuntime();
    return (heap.totalMemory() - heap.freeMemory()) / BYTES_PER_MB;
  }
}
