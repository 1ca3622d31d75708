package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.internal.classic.GreedyBalancer;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.remapping.LoadPatterns;
import dev.chareot.balancers.internal.topo.remapping.SwapSample;

/**
 * Remaps with the least effort. The current mapping is kept if it is balanced and repaired if not.
 * It is replaced only if its traffic is poor, or if a layout serves patterns of load that it fails.
 */
final class IncrementalRemapping {
  /** Above so many chares the multilevel search maps better, and its start-up no longer counts. */
  private static final int MOST_CHARES_OF_A_LAYOUT = 4096;

  /** A smaller fall of the peak is noise, and not worth a migration. */
  private static final double LEAST_PEAK_FALL = 0.005;

  /** Timings that are over the limit by less than this do not justify packing all chares anew. */
  private static final double TOLERATED_EXCESS_OF_TIMINGS = 0.1;

  /**
   * A repair that moves this share of the chares has lost the layout, and a new one may beat it.
   */
  private static final double SWEEPING_SHARE = 1.0 / 3;

  /** A finished layout that saves less than this ratio leaves room for the full search to try. */
  private static final double CLEAR_SAVING_RATIO = 1.3;

  private final MappingModel model;
  private final MappingRepair repair;
  private final QuickLayouts layouts;
  private final PatternPolicy swing;
  private final ScoredMapping current;
  private final boolean scattered;

  IncrementalRemapping(MappingModel model, MappingRepair repair) {
    this.model = model;
    this.repair = repair;
    layouts = new QuickLayouts(model);
    swing = new PatternPolicy(model, repair, layouts);
    IncrementalPlacement placement = new IncrementalPlacement(model, model.attributes().homes());
    current = ScoredMapping.of(placement);
    scattered = SwapSample.isScattered(placement) && repair.mostMigrationCost() < current.cost();
  }

  /** The mapping to go on with, which may be the current one. */
  ScoredMapping run() {
    if (swing.patterns().isEmpty()) {
      return forForecast();
    }
    return swing.layoutOr(
        !scattered && swing.areCutAcrossBy(current)
            ? swing.unlessTheySuffer(current, repaired(swing.patterns()))
            : forForecast());
  }

  /** Whether there are other patterns than the forecast, and a mapping is balanced for them. */
  boolean meetsPatterns(ScoredMapping scored) {
    return swing.areMetBy(scored);
  }

  private ScoredMapping forForecast() {
    ScoredMapping fresh = scattered || isFirstAcrossJvms() || isPoor(current) ? fresh(true) : null;
    if (fresh != null && replaces(fresh, current)) {
      return fresh;
    }
    ScoredMapping next = repaired(LoadPatterns.none(model));
    if (packingMeetsTheLimit(next)) {
      return next.orBetter(MappingSearch.find(model, Effort.FAST).orElse(next));
    }
    int moved = next.migrationsFrom(current.mapping());
    boolean sweeping = moved > SWEEPING_SHARE * model.chares() && !model.shape().isOneNode();
    if (fresh == null && (sweeping || (moved > 0 && isPoor(next)))) {
      fresh = fresh(false);
    }
    return fresh != null && replaces(fresh, next) ? fresh : next;
  }

  /**
   * Slabs are a weak yardstick for the few, dear borders between JVMs. So the mapping of a run's
   * first phase is held against a search.
   */
  private boolean isFirstAcrossJvms() {
    return model.shape().crossings() != null && model.problem().recentSteps().length < 2;
  }

  private boolean replaces(ScoredMapping fresh, ScoredMapping held) {
    double cost = fresh.cost() + repair.migrationCost(held.mapping(), fresh.mapping());
    return fresh.excess() <= held.excess() && RemappingPolicy.REPLACE_RATIO * cost < held.cost();
  }

  private ScoredMapping repaired(LoadPatterns respected) {
    if (repair.isWellBalanced(current.peak())) {
      return current;
    }
    ScoredMapping next = repair.repair(current, respected);
    boolean reachesTheLimit = current.excess() > 0 && next.excess() == 0;
    return reachesTheLimit || next.peak() < current.peak() - LEAST_PEAK_FALL ? next : current;
  }

  /** Two cores have one border, which repairs only shift, so they need no yardstick. */
  private boolean isPoor(ScoredMapping scored) {
    if (model.shape().isOneNode() && model.processors() == 2) {
      return false;
    }
    double reachable =
        layouts.reachableCost(scored)
            + repair.migrationCost(scored.mapping(), layouts.forForecast().mapping());
    return scored.cost() > layouts.poorRatio() * reachable && !swing.explainTrafficOf(scored);
  }

  /** A new mapping: the annealed layout where that will do, and otherwise the full search's. */
  private ScoredMapping fresh(boolean searchUnlessClearlyBetter) {
    ScoredMapping layout = layouts.forForecast();
    if (layouts.followCoordinates() && model.chares() <= MOST_CHARES_OF_A_LAYOUT) {
      layout = repair.finish(layout, LoadPatterns.none(model));
      boolean enough =
          !searchUnlessClearlyBetter || CLEAR_SAVING_RATIO * layout.cost() < current.cost();
      if (enough && layouts.suitTheMachine() && !packingMeetsTheLimit(layout)) {
        return layout;
      }
    }
    return MappingSearch.find(model, Effort.FAST).orElse(layout).orBetter(layout);
  }

  /** Whether a mapping misses a limit that the full search would meet, by its greedy packing. */
  private boolean packingMeetsTheLimit(ScoredMapping scored) {
    return scored.excess() > (model.problem().hasTimedLoads() ? TOLERATED_EXCESS_OF_TIMINGS : 0)
        && ScoredMapping.of(model, new GreedyBalancer().balance(model.problem()).toArray()).excess()
            == 0;
  }
}
