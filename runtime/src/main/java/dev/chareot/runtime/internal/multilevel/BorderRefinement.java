package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Supersteps;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Refines a mapping that was made of whole clusters, at one level. Each JVM first takes the
 * vertices that are mapped to it. In each round the {@linkplain FaceHosts faces} between processors
 * are then {@linkplain RegionAnnealer annealed}, a little cooler each time, and the processors'
 * loads are added up anew. The best mapping of any round is kept, so the result is never worse than
 * the start.
 */
final class BorderRefinement {

  /** Temperatures, as parts of what a typical vertex's traffic costs over the shortest way. */
  private static final double HOTTEST = 0.35;

  private static final double LAST_START = 0.2;
  private static final double COLDEST = 0.06;

  /** The price of a typical vertex on a processor with twice its aim, in the same unit. */
  private static final double FIRST_STIFFNESS = 2;

  private static final double LAST_STIFFNESS = 8;
  private static final double MOST_PRICE = 5;

  /** The part of the penalty's slope that each round adds to a processor's price. */
  private static final double PRICE_RATE = 0.5;

  /** A mapping that is sound already is annealed so much cooler, which moves fewer chares. */
  private static final double COOLER = 0.5;

  /** Where the current mapping is sound, leaving it must save this much, in the same unit. */
  private static final double HOME_PENALTY = 0.05;

  /** A JVM hosts at most about this multiple of an even share, though a hub may draw all faces. */
  private static final double MOST_SHARES_HOSTED = 3;

  /** Prices alone hold the balance only of processors that have so many vertices. */
  private static final double MANY_VERTICES = 64;

  private final Supersteps steps;
  private final GraphShare graph;
  private final RefinementRules rules;
  private final ClusterRules clusters;
  private final StrategyIntent intent;
  private final SplittableRandom random;
  private @Nullable LoadTargets targets;
  private @Nullable MappingSurvey best;

  private BorderRefinement(
      Supersteps steps,
      GraphShare graph,
      RefinementRules rules,
      ClusterRules clusters,
      StrategyIntent intent) {
    this.steps = steps;
    this.graph = graph;
    this.rules = rules;
    this.clusters = clusters;
    this.intent = intent;
    this.random = new SplittableRandom(VertexIds.mix(clusters.seed(), steps.self()));
  }

  /** The refined processor of each own vertex. */
  static CompletableFuture<int[]> of(
      Supersteps steps,
      GraphShare graph,
      int[] mapping,
      RefinementRules rules,
      ClusterRules clusters,
      StrategyIntent intent,
      boolean finest) {
    return inShares(
        steps,
        graph,
        mapping,
        rules,
        (share, own) ->
            new BorderRefinement(steps, share, rules, clusters, intent).refine(own, 0, finest));
  }

  /**
   * Changes a mapping on a copy of the graph in which each JVM has the vertices that are mapped to
   * it.
   */
  private static CompletableFuture<int[]> inShares(
      Supersteps steps,
      GraphShare graph,
      int[] mapping,
      RefinementRules rules,
      BiFunction<GraphShare, int[], CompletableFuture<int[]>> change) {
    long[] ids = new long[graph.size()];
    Arrays.setAll(
        ids,
        vertex -> VertexIds.heldBy(rules.jvmOfProcessor()[mapping[vertex]], graph.ids[vertex]));
    return Contraction.of(steps, graph, ids)
        .thenCompose(
            shares ->
                shares
                    .restrict(mapping)
                    .thenCompose(own -> change.apply(shares.coarse(), own))
                    .thenCompose(shares::project));
  }

  private CompletableFuture<int[]> refine(int[] own, int round, boolean finest) {
    return graph
        .withGhosts(steps, vertex -> own[vertex])
        .thenCompose(
            all -> {
              int[] mapping = Contraction.ints(all);
              int[] hosts =
                  FaceHosts.of(
                      graph,
                      mapping,
                      rules.jvmOfProcessor(),
                      VertexIds.mix(clusters.seed(), round));
              return MappingSurvey.of(steps, graph, mapping, hosts, rules)
                  .thenCompose(survey -> goOn(survey, hosts, round, finest));
            });
  }

  private CompletableFuture<int[]> goOn(
      MappingSurvey survey, int[] hosts, int round, boolean finest) {
    if (targets == null) {
      targets = new LoadTargets(rules, survey.loads(), clusters.mostLoad(), intent);
    }
    if (best == null || isBetter(survey, best, targets)) {
      best = survey;
    }
    if (round == rules.rounds() || survey.cost() == 0) {
      return finest
          ? finish(best, targets)
          : CompletableFuture.completedFuture(Arrays.copyOf(best.mapping(), graph.size()));
    }
    return anneal(survey, hosts, settingsOf(survey, targets, round))
        .thenCompose(next -> refine(next, round + 1, finest));
  }

  private CompletableFuture<int[]> finish(MappingSurvey found, LoadTargets aimed) {
    boolean scattered =
        found.score(rules).isScattered()
            && !clusters.withinProcessors()
            && clusters.totalLoad() / found.meanLoad() >= MANY_VERTICES * rules.processors();
    return scattered
        ? new ScatteredAnnealer(steps, graph, rules, aimed, random, found)
            .run()
            .thenCompose(last -> spill(last, aimed))
        : spill(found, aimed);
  }

  private CompletableFuture<int[]> spill(MappingSurvey last, LoadTargets aimed) {
    if (aimed.excess(last.loads()) == 0) {
      return CompletableFuture.completedFuture(Arrays.copyOf(last.mapping(), graph.size()));
    }
    return inShares(
        steps,
        graph,
        last.mapping(),
        rules,
        (share, own) ->
            share
                .withGhosts(steps, vertex -> own[vertex])
                .thenApply(
                    all ->
                        OverloadSpill.of(
                            share,
                            Contraction.ints(all),
                            last.loads(),
                            aimed,
                            rules,
                            steps.self())));
  }

  private static boolean isBetter(MappingSurvey survey, MappingSurvey other, LoadTargets targets) {
    double fall = targets.excess(other.loads()) - targets.excess(survey.loads());
    return fall == 0 ? survey.cost() < other.cost() : fall > 0;
  }

  private RegionAnnealer.Round settingsOf(MappingSurvey survey, LoadTargets aimed, int round) {
    double progress = (double) round / (rules.rounds() - 1);
    double price = survey.unit() / survey.meanLoad();
    double stiffness =
        between(FIRST_STIFFNESS, LAST_STIFFNESS, progress)
            * price
            * rules.processors()
            / clusters.totalLoad();
    aimed.updatePrices(survey.loads(), round == 0 ? 0 : PRICE_RATE * stiffness, MOST_PRICE * price);
    return new RegionAnnealer.Round(
        rules.sweeps(),
        between(HOTTEST, LAST_START, progress)
            * (clusters.withinProcessors() ? COOLER : 1)
            * survey.unit(),
        COLDEST * survey.unit(),
        stiffness,
        clusters.withinProcessors() ? HOME_PENALTY * survey.unit() : 0,
        survey.loads(),
        survey.movable(),
        aimed);
  }

  private static double between(double first, double last, double progress) {
    return first * StrictMath.pow(last / first, progress);
  }

  private CompletableFuture<int[]> anneal(
      MappingSurvey survey, int[] hosts, RegionAnnealer.Round round) {
    double most = MOST_SHARES_HOSTED * clusters.totalLoad() / survey.meanLoad() / steps.jvms();
    int[] sent =
        IntStream.range(0, hosts.length)
            .filter(vertex -> hosts[vertex] != FaceHosts.NONE)
            .toArray();
    int[] receivers = new int[sent.length];
    Outgoing outgoing = new Outgoing(steps.jvms());
    for (int number = 0; number < sent.length; number++) {
      int host = hosts[sent[number]];
      receivers[number] = random.nextDouble() * survey.hosted()[host] < most ? host : steps.self();
      RegionAnnealer.write(graph, survey.mapping(), sent[number], outgoing.to(receivers[number]));
    }
    return steps
        .exchange(outgoing)
        .thenCompose(
            parcels ->
                steps.exchange(
                    new RegionAnnealer(parcels, rules.distance())
                        .anneal(round, random, steps.jvms())))
        .thenApply(
            answers -> {
              long[] processors = Parcel.inTurn(answers, receivers);
              int[] next = Arrays.copyOf(survey.mapping(), graph.size());
              for (int number = 0; number < sent.length; number++) {
                next[sent[number]] = (int) processors[number];
              }
              return next;
            });
  }
}
