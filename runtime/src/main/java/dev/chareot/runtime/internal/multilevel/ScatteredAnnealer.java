package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.internal.exchange.Supersteps;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/**
 * Anneals a mapping that cuts most of the traffic, as any mapping of a graph with hubs does. Faces
 * mean nothing there, since every processor borders on every other.
 *
 * <p>In each round some of the vertices move, all at once, and the processors' loads are added up.
 * Only prices hold the balance. They rise with the logarithm of the overload and in step with the
 * temperature, as in Sinkhorn's iteration, which keeps them from swinging.
 */
final class ScatteredAnnealer {
  private static final double FIRST_TEMPERATURE = 0.3;
  private static final double LAST_TEMPERATURE = 0.04;

  /** Neighbours that move together act on stale places, so only this part of them has a turn. */
  private static final double ACTIVE = 0.5;

  private static final int PROPOSALS = 12;

  /** What a round's overload adds to a price for good, and for that round, in temperatures. */
  private static final double LASTING_GAIN = 1.5;

  private static final double PASSING_GAIN = 1.5;

  /** What it is taken to cost to spill a typical vertex, as a multiple of its traffic's unit. */
  private static final double SPILL_COST = 8;

  private final Supersteps steps;
  private final GraphShare graph;
  private final RefinementRules rules;
  private final LoadTargets targets;
  private final SplittableRandom random;
  private final double[] prices;
  private MappingSurvey best;

  ScatteredAnnealer(
      Supersteps steps,
      GraphShare graph,
      RefinementRules rules,
      LoadTargets targets,
      SplittableRandom random,
      MappingSurvey start) {
    this.steps = steps;
    this.graph = graph;
    this.rules = rules;
    this.targets = targets;
    this.random = random;
    this.prices = new double[rules.processors()];
    this.best = start;
  }

  /** The best mapping of any round, the start included. */
  CompletableFuture<MappingSurvey> run() {
    return run(best, 0);
  }

  private CompletableFuture<MappingSurvey> run(MappingSurvey now, int round) {
    best = priceOf(now) < priceOf(best) ? now : best;
    if (round == rules.scatteredRounds()) {
      return CompletableFuture.completedFuture(best);
    }
    double cooled =
        StrictMath.pow(
            LAST_TEMPERATURE / FIRST_TEMPERATURE, (double) round / rules.scatteredRounds());
    int[] moved = sweep(now, FIRST_TEMPERATURE * cooled * now.unit());
    return graph
        .withGhosts(steps, vertex -> moved[vertex])
        .thenCompose(all -> MappingSurvey.of(steps, graph, Contraction.ints(all), null, rules))
        .thenCompose(next -> run(next, round + 1));
  }

  private double priceOf(MappingSurvey survey) {
    return survey.cost()
        + SPILL_COST * survey.unit() * targets.excess(survey.loads()) / survey.meanLoad();
  }

  private int[] sweep(MappingSurvey now, double temperature) {
    double[] charges = new double[prices.length];
    for (int processor = 0; processor < prices.length; processor++) {
      double fullness =
          Math.max(Double.MIN_NORMAL, now.loads()[processor] / targets.aims[processor]);
      double step = temperature / now.meanLoad() * StrictMath.log(fullness);
      prices[processor] = Math.max(0, prices[processor] + LASTING_GAIN * step);
      charges[processor] = Math.max(0, prices[processor] + PASSING_GAIN * step);
    }
    int[] mapping = now.mapping().clone();
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      if (graph.mayMove(vertex) && graph.degree(vertex) > 0 && random.nextDouble() < ACTIVE) {
        mapping[vertex] = settle(vertex, mapping, charges, temperature);
      }
    }
    return mapping;
  }

  /** Proposes a neighbour's processor, or one a step from the vertex's own, by turns. */
  private int settle(int vertex, int[] mapping, double[] charges, double temperature) {
    int place = mapping[vertex];
    double cost = costAt(vertex, place, mapping, charges);
    for (int proposal = 0; proposal < PROPOSALS; proposal++) {
      int other =
          proposal % 4 == 0
              ? mapping[
                  graph.neighbours[graph.starts[vertex] + random.nextInt(graph.degree(vertex))]]
              : rules.stepFrom(place, random);
      double otherCost =
          targets.isUsed(other)
              ? costAt(vertex, other, mapping, charges)
              : Double.POSITIVE_INFINITY;
      if (otherCost - cost < temperature * random.nextExponential()) {
        place = other;
        cost = otherCost;
      }
    }
    return place;
  }

  private double costAt(int vertex, int processor, int[] mapping, double[] charges) {
    return graph.trafficCost(vertex, processor, mapping, rules.distance())
        + charges[processor] * graph.vertex(vertex).load();
  }
}
