package dev.chareot.runtime.internal.levels;

import dev.chareot.balancers.LoadHistory;
import dev.chareot.balancers.Mapping;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Tally;
import dev.chareot.runtime.internal.measurement.JvmFigures;
import dev.chareot.runtime.internal.measurement.LoadForecast;
import dev.chareot.runtime.internal.measurement.LoadSnapshot;
import dev.chareot.runtime.internal.measurement.WorkerSpeeds;
import dev.chareot.runtime.internal.model.CrossingCosts;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.multilevel.ClusterRules;
import dev.chareot.runtime.internal.multilevel.CoarseGraph;
import dev.chareot.runtime.internal.multilevel.GraphHierarchy;
import dev.chareot.runtime.internal.multilevel.GraphShare;
import dev.chareot.runtime.internal.multilevel.RefinementRules;
import dev.chareot.runtime.internal.multilevel.ShareScore;
import dev.chareot.runtime.internal.multilevel.TiledGrid;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One JVM's part in one plan. Every JVM takes the same turns, since all decide by the same sums.
 */
final class SharePlanner {
  /**
   * As in {@code topo}: the cost of a byte between two cores of one node, which only breaks ties.
   */
  private static final float BETWEEN_CORES = 1f / 16;

  /** The parts of the allowed imbalance that a refinement aims at, for timed and declared loads. */
  private static final double SPENT_OF_TIMINGS = 0.2;

  private static final double SPENT_OF_DECLARED = 0.5;

  /** As in {@code topo}: a balanced mapping is replaced only by one that is this much cheaper. */
  private static final double REPLACE_RATIO = 1.08;

  private final Supersteps steps;
  private final JvmContext context;
  private final Roster roster;
  private final LevelsSettings settings;
  private final PlanGoal goal;
  private final PlanMemory memory;
  private final @Nullable LargestArray array;
  private final ChareLookup lookup;
  private final List<JvmFigures.Movable> chares;
  private final GraphShare graph;
  private final WorkerSpeeds speeds;
  private final RefinementRules rules;
  private final double totalLoad;
  private final boolean lends;

  /** This JVM's orders, and what the whole plan leaves for the next. */
  record Outcome(JvmOrders orders, PlanMemory memory) {}

  /** What the JVM knows before the plan begins. */
  record Inputs(
      JvmContext context,
      LevelsSettings settings,
      Machine machine,
      LevelsTask.Plan task,
      ChareLookup lookup) {}

  private SharePlanner(
      Supersteps steps, Inputs inputs, GraphShare graph, Tally all, double totalLoad) {
    this.steps = steps;
    this.context = inputs.context();
    this.roster = context.roster();
    this.settings = inputs.settings();
    this.goal = inputs.task().goal();
    this.memory = inputs.task().memory();
    this.array = inputs.task().array();
    this.lookup = inputs.lookup();
    this.chares = lookup.figures().movables();
    this.graph = graph;
    this.totalLoad = totalLoad;
    this.lends = goal.lends() && all.maxima()[0] == 0;
    this.speeds =
        settings.measuresLoad()
            ? WorkerSpeeds.forPlanning(WorkerSpeeds.usagesOf(all.sums()[0]))
            : WorkerSpeeds.equal(roster.workers());
    this.rules = rulesOn(inputs.machine());
  }

  /**
   * Makes a plan.
   *
   * @param forecast null if the loads are to be taken as they were
   * @param strategy is called on the leader alone, and gives nothing if it fails
   */
  static CompletableFuture<Outcome> plan(
      Supersteps steps,
      Inputs inputs,
      @Nullable LoadForecast forecast,
      Function<CoarseProblem, Optional<Mapping>> strategy) {
    JvmFigures figures = inputs.lookup().figures();
    double[] observed = figures.movables().stream().mapToDouble(JvmFigures.Movable::load).toArray();
    double load =
        Arrays.stream(observed).sum()
            + figures.pinnedLoads().values().stream().mapToDouble(pinned -> pinned).sum();
    double[][] sums = {
      PhaseScorer.coreShares(figures, inputs.context().roster(), steps.self()),
      {load, observed.length}
    };
    return steps
        .combine(new Tally(sums, figures.processorRevealed() ? 1 : 0))
        .thenCompose(
            all -> {
              double observedTotal = all.sums()[1][0];
              double total = observedTotal > 0 ? observedTotal : all.sums()[1][1];
              if (observedTotal == 0) {
                Arrays.fill(observed, 1);
              }
              return ShareAssembler.of(
                      steps, inputs.lookup(), expected(inputs, observed, total, forecast))
                  .thenCompose(
                      graph -> new SharePlanner(steps, inputs, graph, all, total).plan(strategy));
            });
  }

  private static double[] expected(
      Inputs inputs, double[] observed, double total, @Nullable LoadForecast forecast) {
    JvmFigures figures = inputs.lookup().figures();
    double lead =
        Math.min(1, (double) inputs.context().plan().steps().settlingSteps() / figures.steps());
    return forecast == null
        ? observed
        : forecast.next(
            figures.movables().stream().map(JvmFigures.Movable::address).toList(),
            observed,
            total,
            lead);
  }

  private RefinementRules rulesOn(Machine machine) {
    int[] jvmOf = Arrays.stream(roster.workerOfProcessor()).map(roster::jvmOf).toArray();
    CrossingCosts crossings = settings.crossings();
    int[] hostOf = crossings == null ? new int[roster.jvms()] : crossings.hostOfJvm();
    float withinHost = crossings == null ? 0 : (float) crossings.withinHost();
    float betweenHosts = crossings == null ? 0 : (float) crossings.betweenHosts();
    RefinementRules.Distance distance =
        (first, second) -> {
          float hops = (float) (machine.hops(first, second) + machine.hops(second, first)) / 2;
          float crossing =
              hostOf[jvmOf[first]] == hostOf[jvmOf[second]] ? withinHost : betweenHosts;
          return first == second
              ? 0
              : Math.max(BETWEEN_CORES, hops) + (jvmOf[first] == jvmOf[second] ? 0 : crossing);
        };
    double limit = settings.imbalanceLimit();
    return new RefinementRules(
        distance,
        RefinementRules.stridesOf(machine),
        jvmOf,
        (settings.machineNamed() ? WorkerSpeeds.equal(roster.workers()) : speeds)
            .byProcessor(roster),
        limit,
        1 + (limit - 1) * (settings.measuresLoad() ? SPENT_OF_TIMINGS : SPENT_OF_DECLARED),
        goal.effort());
  }

  private CompletableFuture<Outcome> plan(Function<CoarseProblem, Optional<Mapping>> strategy) {
    if (!goal.uneven() || !lends) {
      return reviewOrRemap(strategy);
    }
    int[] workers = lent();
    double[] loads = new double[roster.workers()];
    for (int vertex = 0; vertex < workers.length; vertex++) {
      loads[workers[vertex]] += graph.vertex(vertex).load();
    }
    return steps
        .sum(loads)
        .thenCompose(
            all ->
                speeds.imbalance(all) <= rules.limit()
                    ? CompletableFuture.completedFuture(
                        new Outcome(JvmOrders.of(chares, graph.processors(), workers), memory))
                    : reviewOrRemap(strategy));
  }

  private CompletableFuture<Outcome> reviewOrRemap(
      Function<CoarseProblem, Optional<Mapping>> strategy) {
    return ShareScore.of(steps, graph, graph.processors(), rules)
        .thenCompose(
            now ->
                goal.review()
                        && !memory
                            .planned()
                            .needMending(now.imbalance(), now.costPerByte(), rules.limit())
                    ? CompletableFuture.completedFuture(keep(memory))
                    : remap(now, strategy));
  }

  private CompletableFuture<Outcome> remap(
      ShareScore now, Function<CoarseProblem, Optional<Mapping>> strategy) {
    ClusterRules clusters =
        new ClusterRules(settings.mostVertices(), totalLoad, memory.isSound(now), settings.seed());
    CompletableFuture<Optional<TiledGrid>> tiles =
        clusters.withinProcessors() || array == null
            ? CompletableFuture.completedFuture(Optional.empty())
            : GridFinder.tiles(
                steps, lookup.figures(), array, roster.processors(), settings.mostVertices());
    return tiles
        .thenCompose(grid -> GraphHierarchy.of(steps, graph, clusters, grid))
        .thenCompose(
            hierarchy ->
                CoarseGraph.map(
                        steps,
                        hierarchy.coarsest(),
                        rules.speeds(),
                        lookup.figures()::chareOf,
                        coarse -> decide(coarse, now, strategy))
                    .thenCompose(
                        answer ->
                            answer.isEmpty()
                                ? CompletableFuture.completedFuture(keep(memory.after(now, now)))
                                : hierarchy
                                    .uncoarsen(answer.get(), now.loads(), rules)
                                    .thenCompose(target -> adopt(now, target))));
  }

  /**
   * The strategy's mapping, if it is to be refined. One that moves nothing is not, unless whole
   * clusters were too coarse for {@code topo} to mend the imbalance.
   */
  private Optional<Mapping> decide(
      CoarseGraph coarse, ShareScore now, Function<CoarseProblem, Optional<Mapping>> strategy) {
    boolean unmended = settings.strategyIsTopo() && now.imbalance() > rules.limit();
    return strategy
        .apply(new CoarseProblem(coarse.graph(), coarse.current(), speeds))
        .filter(mapping -> unmended || !mapping.equals(coarse.current()));
  }

  /**
   * Clusters blur the current mapping, so {@code topo} may not have seen that it was as good as its
   * own.
   */
  private CompletableFuture<Outcome> adopt(ShareScore now, int[] target) {
    return ShareScore.of(steps, graph, target, rules)
        .thenApply(
            planned -> {
              boolean balancedEnough =
                  now.imbalance() <= Math.max(rules.aim(), planned.imbalance());
              boolean cheapEnough = now.costPerByte() <= REPLACE_RATIO * planned.costPerByte();
              return settings.strategyIsTopo() && balancedEnough && cheapEnough
                  ? keep(memory.after(now, now))
                  : new Outcome(
                      JvmOrders.of(chares, target, workersOn(target)), memory.after(now, planned));
            });
  }

  private Outcome keep(PlanMemory next) {
    int[] processors = graph.processors();
    return new Outcome(
        JvmOrders.of(chares, processors, lends ? lent() : workersOn(processors)), next);
  }

  /** The worker of each vertex. A chare that keeps its processor keeps its loan. */
  private int[] workersOn(int[] processors) {
    int[] workers = new int[processors.length];
    for (int vertex = 0; vertex < workers.length; vertex++) {
      boolean stays =
          lends && vertex < chares.size() && processors[vertex] == chares.get(vertex).processor();
      workers[vertex] = stays ? chares.get(vertex).worker() : roster.workerOf(processors[vertex]);
    }
    return workers;
  }

  private int[] lent() {
    int[] processors = graph.processors();
    LoadSnapshot own =
        new LoadSnapshot(
            0,
            graph.innerGraph(),
            List.of(),
            Mapping.of(processors),
            workersOn(processors),
            speeds,
            true,
            LoadHistory.EMPTY,
            0);
    return context.lender().assign(own, steps.self(), settings.seed());
  }
}
