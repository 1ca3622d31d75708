package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.internal.classic.GreedyBalancer;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.lattice.ChareLattice;
import dev.chareot.balancers.internal.topo.remapping.AxisOrders;
import dev.chareot.balancers.internal.topo.remapping.LoadPatterns;
import dev.chareot.balancers.internal.topo.remapping.MultisectionLayout;
import dev.chareot.balancers.internal.topo.remapping.SwapSample;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Remaps with the least effort. The current mapping is kept if it is balanced and repaired if not.
 * It is replaced only if its traffic is poor, or if a layout serves patterns of load that it fails.
 */
final class IncrementalRemapping {
  /**
   * A mapping is poor if it costs this many times as much as a layout that was not even annealed.
   */
  private static final double POOR_RATIO = 1.3;

  /** On one node traffic only breaks ties, so it takes a much better layout to move every chare. */
  private static final double POOR_RATIO_ON_ONE_NODE = 1.6;

  /** Above so many chares the multilevel search maps better, and its start-up no longer counts. */
  private static final int MOST_CHARES_OF_A_LAYOUT = 4096;

  /** A smaller fall of the peak is noise, and not worth a migration. */
  private static final double LEAST_PEAK_FALL = 0.005;

  /** Timings that are over the limit by less than this do not justify packing all chares anew. */
  private static final double TOLERATED_EXCESS_OF_TIMINGS = 0.1;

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
  private final LoadPatterns patterns;
  private final LoadPatterns forecastOnly;
  private final ScoredMapping current;
  private final boolean scattered;
  private @Nullable AxisOrders orders;
  private @Nullable ScoredMapping plainLayout;

  IncrementalRemapping(MappingModel model, MappingRepair repair) {
    this.model = model;
    this.repair = repair;
    patterns = LoadPatterns.of(model);
    forecastOnly = LoadPatterns.none(model);
    IncrementalPlacement placement = new IncrementalPlacement(model, model.attributes().homes());
    current = ScoredMapping.of(placement);
    scattered = SwapSample.isScattered(placement) && repair.mostMigrationCost() < current.cost();
  }

  /** The mapping to go on with, which may be the current one. */
  ScoredMapping run() {
    if (patterns.isEmpty()) {
      return forForecast();
    }
    boolean across = !scattered && feelsLittleSwing(current) && isAffordable(current, KEPT_MARGIN);
    ScoredMapping next = across ? unlessPatternsSuffer(current, repaired(patterns)) : forForecast();
    boolean settled =
        model.shape().isOneNode() && patternPeak(next) <= model.capacities().ceiling();
    return settled ? next : forPatterns(next);
  }

  /** Headroom for the forecast is not worth taking another pattern over the limit. */
  private ScoredMapping unlessPatternsSuffer(ScoredMapping start, ScoredMapping tightened) {
    double allowed = Math.max(model.capacities().ceiling(), patternPeak(start));
    return start.excess() == 0 && patternPeak(tightened) > allowed ? start : tightened;
  }

  private boolean feelsLittleSwing(ScoredMapping scored) {
    double peak = patternPeak(scored);
    return Math.abs(peak - scored.peak()) < ACROSS_SHARE * patterns.swing()
        && Math.max(peak, scored.peak()) < model.capacities().ceiling() + MOST_EXCESS_ACROSS;
  }

  /** Whether there are other patterns than the forecast, and a mapping is balanced for them. */
  boolean meetsPatterns(ScoredMapping scored) {
    return !patterns.isEmpty()
        && patternPeak(scored) <= model.capacities().ceiling() + PATTERN_TOLERANCE + noise();
  }

  /**
   * How much of the patterns' peak may come from a worker's speed, which shows in timings alone.
   */
  private double noise() {
    return model.problem().hasTimedLoads() ? Math.min(WORKER_NOISE, patterns.swing() / 2) : 0;
  }

  private ScoredMapping forForecast() {
    if (scattered || isPoor(current)) {
      ScoredMapping fresh = fresh();
      if (fresh.excess() <= current.excess() && charged(fresh).cost() < current.cost()) {
        return fresh;
      }
    }
    ScoredMapping next = repaired(forecastOnly);
    if (next.excess() > 0 && packingMeetsTheLimit(next)) {
      return next.orBetter(MappingSearch.find(model, Effort.FAST).orElse(next));
    }
    return !isCurrent(next) && isPoor(next) ? next.orBetter(fresh()) : next;
  }

  /**
   * A layout that shares every stratum evenly, if it is worth more traffic than another mapping.
   */
  private ScoredMapping forPatterns(ScoredMapping other) {
    ScoredMapping layout =
        ScoredMapping.of(model, MultisectionLayout.of(model, ordersForPatterns(), patterns));
    if (!isWorthItsTraffic(layout, other)) {
      return other;
    }
    ScoredMapping balanced = unlessPatternsSuffer(layout, repair.finish(layout, patterns));
    return balanced.excess() <= other.excess()
            && meetsPatterns(balanced)
            && isWorthItsTraffic(balanced, other)
        ? balanced
        : other;
  }

  private boolean isWorthItsTraffic(ScoredMapping across, ScoredMapping other) {
    double fall = patternPeak(other) - patternPeak(across);
    double worth = SAME_TRAFFIC + TRAFFIC_PER_PATTERN_TIME * Math.max(0, fall - noise());
    double cost = charged(across).cost();
    boolean asGoodForLess = fall > -LEAST_PATTERN_FALL && poorRatio() * cost < other.cost();
    return (asGoodForLess || (fall > LEAST_PATTERN_FALL && cost <= worth * other.cost()))
        && isAffordable(across, 1);
  }

  /** Holds a mapping to a multiple of the forecast's own layout, unless no byte makes a hop. */
  private boolean isAffordable(ScoredMapping scored, double margin) {
    double fewness = Math.min(1, FEW_NODES / model.shape().machine().nodes());
    double ratio = margin * (1 + MOST_ADDED_TRAFFIC * StrictMath.pow(fewness, ALLOWANCE_EXPONENT));
    return model.shape().isOneNode() || scored.cost() <= ratio * plainLayout().cost();
  }

  private ScoredMapping repaired(LoadPatterns respected) {
    if (repair.isWellBalanced(current.peak())) {
      return current;
    }
    ScoredMapping next = repair.repair(current, respected);
    boolean reachesTheLimit = current.excess() > 0 && next.excess() == 0;
    return reachesTheLimit || next.peak() < current.peak() - LEAST_PEAK_FALL ? next : current;
  }

  /**
   * Two cores have one border, which repairs only shift, so they need no layout to compare with.
   */
  private boolean isPoor(ScoredMapping scored) {
    if (model.shape().isOneNode() && model.processors() == 2) {
      return false;
    }
    ScoredMapping layout = plainLayout();
    double reachable = layout.cost() + repair.migrationCost(scored.mapping(), layout.mapping());
    if (scored.cost() <= poorRatio() * reachable) {
      return false;
    }
    // The extra traffic may be the price of a swing that has faded into the noise for a while.
    return !(isAffordable(scored, KEPT_MARGIN) && cutsAcross(scored, LoadPatterns.faint(model)));
  }

  /** Whether some patterns unbalance a mapping far less than they do the forecast's own layout. */
  private boolean cutsAcross(ScoredMapping scored, LoadPatterns swing) {
    double rise = Math.abs(swing.peak(model.capacities(), scored.mapping()) - scored.peak());
    double riseOfLayout =
        swing.peak(model.capacities(), plainLayout().mapping()) - plainLayout().peak();
    return riseOfLayout > LEAST_PATTERN_FALL
        && rise < Math.min(MOST_EXCESS_ACROSS, ACROSS_SHARE * riseOfLayout);
  }

  private double poorRatio() {
    return model.shape().isOneNode() ? POOR_RATIO_ON_ONE_NODE : POOR_RATIO;
  }

  private ScoredMapping fresh() {
    ScoredMapping finished = repair.finish(plainLayout(), forecastOnly);
    if (orders().byCoordinates()
        && model.chares() <= MOST_CHARES_OF_A_LAYOUT
        && POOR_RATIO * finished.cost() < current.cost()
        && !packingMeetsTheLimit(finished)) {
      return finished;
    }
    return finished.orBetter(MappingSearch.find(model, Effort.FAST).orElse(finished));
  }

  /** Whether a mapping misses a limit that the full search would meet, by its greedy packing. */
  private boolean packingMeetsTheLimit(ScoredMapping scored) {
    return scored.excess() > (model.problem().hasTimedLoads() ? TOLERATED_EXCESS_OF_TIMINGS : 0)
        && ScoredMapping.of(model, new GreedyBalancer().balance(model.problem()).toArray()).excess()
            == 0;
  }

  private ScoredMapping plainLayout() {
    if (plainLayout == null) {
      plainLayout = ScoredMapping.of(model, MultisectionLayout.of(model, orders(), forecastOnly));
    }
    return plainLayout;
  }

  private AxisOrders orders() {
    if (orders == null) {
      orders = AxisOrders.of(model);
    }
    return orders;
  }

  /** Cuts across a pattern are clean only along true axes, so a hidden grid is worth finding. */
  private AxisOrders ordersForPatterns() {
    if (orders().byCoordinates()) {
      return orders();
    }
    Optional<ChareLattice> lattice = ChareLattice.find(model.traffic().starGraph(), model.loads());
    return lattice.isPresent() ? AxisOrders.along(lattice.get().places()) : orders();
  }

  private double patternPeak(ScoredMapping scored) {
    return patterns.peak(model.capacities(), scored.mapping());
  }

  private boolean isCurrent(ScoredMapping scored) {
    return Arrays.equals(scored.mapping(), current.mapping());
  }

  private ScoredMapping charged(ScoredMapping scored) {
    return scored.plusCost(repair.migrationCost(current.mapping(), scored.mapping()));
  }
}
