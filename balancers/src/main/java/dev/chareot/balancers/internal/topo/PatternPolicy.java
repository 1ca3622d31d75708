package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.remapping.LoadPatterns;

/** Weighs balance under the recent patterns of load against the traffic that it costs. */
final class PatternPolicy {
  /** A pattern is met if its peak is at most this far over the limit, since it is an estimate. */
  private static final double PATTERN_TOLERANCE = 0.05;

  /** How far a worker that is a quarter slower in one phase raises that phase's peak. */
  private static final double WORKER_NOISE = 0.11;

  private static final double LEAST_PATTERN_FALL = 0.04;

  /** A layout that costs at most this many times as much is taken to add no traffic. */
  private static final double SAME_TRAFFIC = 1.1;

  /**
   * The share of traffic that it is worth adding for each unit by which the patterns' peak falls.
   */
  private static final double TRAFFIC_PER_PATTERN_TIME = 10;

  /**
   * On up to {@link #FEW_NODES}, patterns may add this multiple of the forecast's own traffic,
   * since strips cost twice what squares do. On more, parts are small beside a moving hot spot,
   * which the recent patterns then fail to foretell, so the allowance shrinks.
   */
  private static final double MOST_ADDED_TRAFFIC = 1.5;

  private static final double FEW_NODES = 16;
  private static final double ALLOWANCE_EXPONENT = 2.0 / 3;

  /** A mapping in use is kept up to this many times that cost, or the two would alternate. */
  private static final double KEPT_MARGIN = 1.2;

  /** A mapping cuts across a swing if it feels less than this share of it. */
  private static final double ACROSS_SHARE = 0.6;

  /** A mapping that some pattern takes this far over the limit does not cut across it. */
  private static final double MOST_EXCESS_ACROSS = 0.35;

  private final MappingModel model;
  private final MappingRepair repair;
  private final QuickLayouts layouts;
  private final LoadPatterns patterns;

  PatternPolicy(MappingModel model, MappingRepair repair, QuickLayouts layouts) {
    this.model = model;
    this.repair = repair;
    this.layouts = layouts;
    patterns = LoadPatterns.of(model);
  }

  LoadPatterns patterns() {
    return patterns;
  }

  /** Whether there are other patterns than the forecast, and a mapping is balanced for them. */
  boolean areMetBy(ScoredMapping scored) {
    return !patterns.isEmpty()
        && peak(scored) <= model.capacities().ceiling() + PATTERN_TOLERANCE + noise();
  }

  /** Whether a mapping feels so little of the swing that its repair should keep it that way. */
  boolean areCutAcrossBy(ScoredMapping scored) {
    double peak = peak(scored);
    return Math.abs(peak - scored.peak()) < ACROSS_SHARE * patterns.swing()
        && Math.max(peak, scored.peak()) < model.capacities().ceiling() + MOST_EXCESS_ACROSS
        && isAffordable(scored, KEPT_MARGIN);
  }

  /** Whether a mapping's extra traffic is the price of a swing, even one that has faded for now. */
  boolean explainTrafficOf(ScoredMapping scored) {
    if (!isAffordable(scored, KEPT_MARGIN)) {
      return false;
    }
    LoadPatterns faint = LoadPatterns.faint(model);
    ScoredMapping layout = layouts.forForecast();
    double rise = Math.abs(faint.peak(model.capacities(), scored.mapping()) - scored.peak());
    double riseOfLayout = faint.peak(model.capacities(), layout.mapping()) - layout.peak();
    return riseOfLayout > LEAST_PATTERN_FALL
        && rise < Math.min(MOST_EXCESS_ACROSS, ACROSS_SHARE * riseOfLayout);
  }

  /** The tightened mapping, unless its headroom takes another pattern over the limit. */
  ScoredMapping unlessTheySuffer(ScoredMapping start, ScoredMapping tightened) {
    double allowed = Math.max(model.capacities().ceiling(), peak(start));
    return start.excess() == 0 && peak(tightened) > allowed ? start : tightened;
  }

  /** A layout that shares every stratum evenly, if it is better than another mapping; else that. */
  ScoredMapping layoutOr(ScoredMapping other) {
    if (model.shape().isOneNode() && peak(other) <= model.capacities().ceiling()) {
      return other;
    }
    ScoredMapping layout = layouts.forPatterns(patterns);
    if (!isWorthItsTraffic(layout, other)) {
      return other;
    }
    ScoredMapping balanced = unlessTheySuffer(layout, repair.finish(layout, patterns));
    return balanced.excess() <= other.excess()
            && areMetBy(balanced)
            && isWorthItsTraffic(balanced, other)
        ? balanced
        : other;
  }

  private boolean isWorthItsTraffic(ScoredMapping across, ScoredMapping other) {
    double fall = peak(other) - peak(across);
    double worth = SAME_TRAFFIC + TRAFFIC_PER_PATTERN_TIME * Math.max(0, fall - noise());
    double cost =
        across.cost() + repair.migrationCost(model.attributes().homes(), across.mapping());
    boolean asGoodForLess = fall > -LEAST_PATTERN_FALL && layouts.poorRatio() * cost < other.cost();
    return (asGoodForLess || (fall > LEAST_PATTERN_FALL && cost <= worth * other.cost()))
        && isAffordable(across, 1);
  }

  /** Holds a mapping to a multiple of the forecast's own layout, unless no byte makes a hop. */
  private boolean isAffordable(ScoredMapping scored, double margin) {
    if (model.shape().isOneNode()) {
      return true;
    }
    double fewness = Math.min(1, FEW_NODES / model.shape().machine().nodes());
    double ratio = margin * (1 + MOST_ADDED_TRAFFIC * StrictMath.pow(fewness, ALLOWANCE_EXPONENT));
    return scored.cost() <= ratio * layouts.forForecast().cost();
  }

  /** How much of a pattern's peak may come from a worker's speed, which only timings show. */
  private double noise() {
    return model.problem().hasTimedLoads() ? Math.min(WORKER_NOISE, patterns.swing() / 2) : 0;
  }

  private double peak(ScoredMapping scored) {
    return patterns.peak(model.capacities(), scored.mapping());
  }
}
