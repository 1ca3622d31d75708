package dev.chareot.runtime.internal.levels;

import dev.chareot.machine.MachineRecipe;
import dev.chareot.runtime.internal.measurement.LoadForecast;
import dev.chareot.runtime.internal.model.BalancingPolicy;
import dev.chareot.runtime.internal.model.CrossingCosts;
import dev.chareot.runtime.internal.model.RunConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * What the JVMs need of the leader's settings, which the root sends them once.
 *
 * @param forecasts whether a strategy gets a forecast, and not the loads as they were
 * @param strategyIsTopo whether the strategy is {@code topo}, whose aims the runtime knows
 * @param mostVertices the most clusters that the strategy is given
 */
record LevelsSettings(
    MachineRecipe machine,
    boolean machineNamed,
    @Nullable CrossingCosts crossings,
    boolean measuresLoad,
    boolean forecasts,
    boolean strategyIsTopo,
    double imbalanceLimit,
    int mostVertices,
    long seed) {

  /** Fewer would leave a strategy no choice. */
  private static final int LEAST_PER_PROCESSOR = 4;

  /** More gain little, once refinement has had its turn. */
  private static final int ENOUGH_PER_PROCESSOR = 16;

  /** A graph that a strategy maps in seconds. */
  private static final int SMALL_GRAPH = 1 << 14;

  static LevelsSettings of(RunConfiguration settings) {
    BalancingPolicy policy = settings.balancing();
    int processors = settings.machine().processors();
    int wanted =
        Math.min(policy.levelsAbove(), Math.max(SMALL_GRAPH, ENOUGH_PER_PROCESSOR * processors));
    return new LevelsSettings(
        settings.machine().recipe(),
        settings.machineNamed(),
        settings.crossings(),
        settings.measuresLoad(),
        LoadForecast.isUsedBy(settings),
        policy.balancer().name().equals("topo"),
        policy.imbalance(),
        Math.max(wanted, LEAST_PER_PROCESSOR * processors),
        settings.seed());
  }
}
