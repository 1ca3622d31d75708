package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.internal.topo.coarsening.CoarseningLevel;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import dev.chareot.balancers.internal.topo.refinement.AnnealingParameters;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Decides among keeping the current mapping, mending it and replacing it.
 *
 * <p>A strategy has no memory, so a quick draft of a new mapping tells it whether the current one
 * is good or merely a local minimum. Every move is charged its bytes, spread over the steps that
 * the new mapping is expected to last.
 */
final class RemappingPolicy {
  /** While mending, a chare leaves home only to save this part of the mean chare's cost. */
  private static final double RELUCTANCE = 1.5;

  /** A mapping that costs this many times as much as a draft is not worth mending. */
  private static final double HOPELESS = 1.5;

  /** A mapping may cost this many times as much as a draft, which would move every chare. */
  private static final double LOYALTY = 1.05;

  /** A new mapping must be this much cheaper than the mended one, whatever the chares' sizes. */
  private static final double UPHEAVAL = 1.1;

  /** On one node traffic only breaks ties, so it takes a much better draft to move every chare. */
  private static final double LOYALTY_ON_ONE_NODE = 1.3;

  /** A smaller saving of traffic does not repay the pause. */
  private static final double NOTABLE_SAVING = 0.05;

  /** Above the ceiling, a smaller fall of the peak is luck. */
  private static final double NOTABLE_FALL = 0.01;

  private final MappingModel model;
  private final MappingSearch search;
  private final Effort effort;
  private final ScoredMapping current;

  /** What moving each chare costs in each step until the horizon. */
  private final double[] fares;

  RemappingPolicy(CoarseningLevel ordered, MappingSearch search, double horizonSteps) {
    this.search = search;
    model = ordered.model();
    effort = model.problem().effort();
    current = ScoredMapping.of(model, model.items().homes());
    double hop = Math.min(1, model.distances().between(0, model.processors() - 1));
    double perByte = hop / model.traffic().bytesPerUnit() / horizonSteps;
    fares = new double[model.chares()];
    for (int chare = 0; chare < fares.length; chare++) {
      fares[ordered.clusterOf()[chare]] = perByte * model.problem().graph().sizeBytes(chare);
    }
  }

  /** A mapping that is worth moving to; empty if the current one should stay. */
  Optional<int[]> improvement() {
    return search
        .run(Effort.FAST)
        .map(this::choose)
        .filter(this::isWorthMovingTo)
        .map(ScoredMapping::mapping);
  }

  private ScoredMapping choose(ScoredMapping draft) {
    if (isSettled(current) && standsUpTo(draft, current)) {
      return current;
    }
    if (current.cost() > HOPELESS * withFares(draft).cost() && draft.excess() == 0) {
      return fresh(draft);
    }
    ScoredMapping mended = mend();
    if (standsUpTo(draft, mended)) {
      return mended;
    }
    ScoredMapping fresh = fresh(draft);
    if (!fresh.tiesOnExcess(mended)) {
      return mended.orBetter(fresh);
    }
    return UPHEAVAL * withFares(fresh).charged() < withFares(mended).charged() ? fresh : mended;
  }

  private ScoredMapping fresh(ScoredMapping draft) {
    return effort == Effort.FAST ? draft : search.run(effort).orElse(draft).orBetter(draft);
  }

  private ScoredMapping mend() {
    double reluctance = RELUCTANCE * current.cost() / model.chares();
    MappingModel tolled =
        model.withTolls(Arrays.stream(fares).map(fare -> fare + reluctance).toArray());
    SplittableRandom random = new SplittableRandom(model.problem().seed());
    return ScoredMapping.of(
        model,
        MultilevelAnnealer.from(
                tolled,
                current.mapping(),
                SearchBudget.of(effort, model).mending(model),
                AnnealingParameters.MENDING,
                random)
            .mapping());
  }

  private boolean standsUpTo(ScoredMapping draft, ScoredMapping outcome) {
    double loyalty = model.shape().machine().nodes() == 1 ? LOYALTY_ON_ONE_NODE : LOYALTY;
    return effort != Effort.BEST
        && outcome.excess() <= draft.excess() + ProcessorCapacities.ROUNDING
        && outcome.cost() <= loyalty * draft.cost();
  }

  /** Whether the peak has not used up more than half of the headroom. */
  private boolean isSettled(ScoredMapping outcome) {
    ProcessorCapacities capacities = model.capacities();
    return outcome.peak()
        <= (capacities.level() + capacities.ceiling()) / 2 + ProcessorCapacities.ROUNDING;
  }

  private boolean isWorthMovingTo(ScoredMapping next) {
    double fall = current.peak() - next.peak();
    if ((current.excess() == 0) != (next.excess() == 0)) {
      return next.excess() == 0;
    }
    if (!isSettled(current) && Math.abs(fall) > NOTABLE_FALL) {
      return fall > 0;
    }
    return withFares(next).charged() < (1 - NOTABLE_SAVING) * current.charged();
  }

  private ScoredMapping withFares(ScoredMapping outcome) {
    return outcome.costing(
        IntStream.range(0, fares.length)
            .filter(chare -> outcome.mapping()[chare] != current.mapping()[chare])
            .mapToDouble(chare -> fares[chare])
            .sum());
  }
}
