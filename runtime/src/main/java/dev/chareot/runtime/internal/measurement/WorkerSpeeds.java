package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.internal.model.Roster;
import java.util.Arrays;
import java.util.List;

/** How fast each worker gets through load, as a part of the fastest's speed. Immutable. */
public final class WorkerSpeeds {
  /**
   * A worker with this part of the fastest's share counts as equal to it, since the JVM's own
   * threads cause such differences and they do not last.
   */
  private static final double AS_GOOD_AS_EQUAL = 0.9;

  /** Below this part, a worker's speed follows its share. Between the two it is blended. */
  private static final double CLEARLY_SLOWER = 0.7;

  /**
   * The part of its share that a slower worker can give to chares. It also waits for its core each
   * time that it wakes, and sends and receives at the same reduced speed; no chare is timed then.
   */
  private static final double USABLE = 0.87;

  /** A worker that has been stopped for a while is not written off. */
  private static final double SLOWEST = 0.05;

  private final double[] speeds;

  private WorkerSpeeds(double[] speeds) {
    this.speeds = speeds;
  }

  public static WorkerSpeeds equal(int workers) {
    double[] speeds = new double[workers];
    Arrays.fill(speeds, 1);
    return new WorkerSpeeds(speeds);
  }

  /** The speeds as measured, for reports. */
  public static WorkerSpeeds of(List<WorkerUsage> usages) {
    return of(usages, 1);
  }

  /** The speeds to share out the load by, which spare a slower worker a little more. */
  public static WorkerSpeeds forPlanning(List<WorkerUsage> usages) {
    return of(usages, USABLE);
  }

  /** Usages that tell nothing but each worker's part of its core. */
  public static List<WorkerUsage> usagesOf(double[] coreShares) {
    return Arrays.stream(coreShares).mapToObj(share -> new WorkerUsage(0, share, 0)).toList();
  }

  private static WorkerSpeeds of(List<WorkerUsage> usages, double usable) {
    double[] speeds = new double[usages.size()];
    double fastest = Double.MIN_VALUE;
    for (WorkerUsage usage : usages) {
      fastest = Math.max(fastest, usage.coreShare());
    }
    for (int worker = 0; worker < speeds.length; worker++) {
      double measured = Math.max(SLOWEST, usages.get(worker).coreShare() / fastest);
      double trust = (AS_GOOD_AS_EQUAL - measured) / (AS_GOOD_AS_EQUAL - CLEARLY_SLOWER);
      speeds[worker] = 1 - (1 - usable * measured) * Math.max(0, Math.min(1, trust));
    }
    return new WorkerSpeeds(speeds);
  }

  public double of(int worker) {
    return speeds[worker];
  }

  /** The speed of each processor, which is that of its worker. */
  public double[] byProcessor(Roster roster) {
    double[] byProcessor = new double[roster.processors()];
    for (int processor = 0; processor < byProcessor.length; processor++) {
      byProcessor[processor] = speeds[roster.workerOf(processor)];
    }
    return byProcessor;
  }

  /** The time that each worker takes over its load. */
  public double[] times(double[] loads) {
    double[] times = new double[speeds.length];
    for (int worker = 0; worker < speeds.length; worker++) {
      times[worker] = loads[worker] / speeds[worker];
    }
    return times;
  }

  /** The time that all would take, if the load were shared out by speed. */
  public double evenTime(double[] loads) {
    double load = 0;
    double speed = 0;
    for (int worker = 0; worker < speeds.length; worker++) {
      load += loads[worker];
      speed += speeds[worker];
    }
    return load / speed;
  }

  /** The longest time over the even time; 1 if there is no load. */
  public double imbalance(double[] loads) {
    double even = evenTime(loads);
    return even > 0 ? Math.max(1, Arrays.stream(times(loads)).max().orElseThrow() / even) : 1;
  }
}
