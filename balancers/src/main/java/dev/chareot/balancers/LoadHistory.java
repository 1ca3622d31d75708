package dev.chareot.balancers;

import dev.chareot.balancers.internal.graph.ChareIds;
import java.util.Arrays;

/**
 * The loads that were observed in a run's last phases, kept by each chare's {@linkplain
 * LoadGraph#id id}. A strategy reads them through {@link Problem#recentLoads}. Immutable.
 */
public final class LoadHistory {
  /** The most phases that a history keeps. */
  public static final int PHASES = 8;

  /** The history of a run in which no phase has ended. */
  public static final LoadHistory EMPTY = new LoadHistory(new ObservedPhase[0]);

  /** The newest comes first. Neighbours that have the same chares share one array of ids. */
  private final ObservedPhase[] phases;

  private static final class ObservedPhase {
    final int step;
    final long[] ids;
    final double[] loads;

    ObservedPhase(int step, long[] ids, double[] loads) {
      this.step = step;
      this.ids = ids;
      this.loads = loads;
    }
  }

  private LoadHistory(ObservedPhase[] phases) {
    this.phases = phases;
  }

  /**
   * This history and one more phase, less the oldest if it then had over {@link #PHASES}.
   *
   * @param step the step at which the phase ended
   * @param graph the phase's chares, of which only the ids are kept
   * @param observedLoads each of those chares' load in one step; the array is copied
   * @throws IllegalArgumentException if the step is negative, or unless each chare has one finite
   *     load of at least 0
   */
  public LoadHistory with(int step, LoadGraph graph, double[] observedLoads) {
    double[] loads = observedLoads.clone();
    boolean fit = loads.length == graph.chares();
    for (double load : loads) {
      fit &= load >= 0 && load <= Double.MAX_VALUE;
    }
    if (!fit) {
      throw new IllegalArgumentException(
          "Each of the %d chares needs a finite load of at least 0.".formatted(graph.chares()));
    }
    long[] ids = graph.ids();
    if (phases.length > 0 && Arrays.equals(ids, phases[0].ids)) {
      ids = phases[0].ids;
    }
    ObservedPhase[] longer = new ObservedPhase[Math.min(PHASES, phases.length + 1)];
    longer[0] = new ObservedPhase(Problem.requireStep(step), ids, loads);
    System.arraycopy(phases, 0, longer, 1, longer.length - 1);
    return new LoadHistory(longer);
  }

  boolean isEmpty() {
    return phases.length == 0;
  }

  int[] steps() {
    int[] steps = new int[phases.length];
    for (int age = 0; age < steps.length; age++) {
      steps[age] = phases[age].step;
    }
    return steps;
  }

  /** For each phase, the loads by a graph's chare numbers. The caller must not change them. */
  double[][] loadsOf(LoadGraph graph) {
    long[] ids = graph.ids();
    double[][] loads = new double[phases.length][];
    for (int age = 0; age < loads.length; age++) {
      ObservedPhase phase = phases[age];
      loads[age] =
          Arrays.equals(ids, phase.ids)
              ? phase.loads
              : ChareIds.reorder(phase.loads, phase.ids, ids);
    }
    return loads;
  }
}
