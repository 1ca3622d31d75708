package dev.chareot.balancers.internal.namd;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.NumberOption;
import dev.chareot.balancers.internal.assignment.SortOrders;
import dev.chareot.balancers.internal.assignment.TunableBalancer;
import dev.chareot.balancers.internal.classic.RefineBalancer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Lays patches on the machine as a grid, then puts each compute in the brick between its patches,
 * preferring processors that already get their positions. It makes a candidate for each of several
 * layouts and orders of placement, and refines the best first.
 */
public final class NamdBalancer implements TunableBalancer {
  /** The passes of refinement, over all candidates together. */
  private static final NumberOption PASSES = new NumberOption("passes", 0, 1e6, true);

  /**
   * At normal effort, the first placements and the refinement each visit about so many computes in
   * all.
   */
  private static final double NORMAL_VISITS = 120_000;

  private static final double EFFORT_FACTOR = 20;

  @Override
  public Mapping balance(Problem problem) {
    NamdContext context = NamdContext.of(problem);
    LoadGraph graph = problem.graph();
    int[] computes =
        SortOrders.heaviestFirst(
            IntStream.range(0, graph.chares()).filter(context::isMovableCompute), graph);
    List<CandidateMapping> candidates = candidates(context, computes);
    candidates.sort(CandidateMapping.bestFirst());
    double affordable = Math.ceil(visits(problem.effort()) / Math.max(1, computes.length));
    int passes = (int) PASSES.in(problem, affordable);
    for (CandidateMapping candidate : candidates) {
      passes -= candidate.refine(passes);
    }
    Mapping best = Collections.min(candidates, CandidateMapping.bestFirst()).toMapping();
    // Chares too large for any room that is left can still be swapped down to the limit.
    return new RefineBalancer().balance(problem.toBuilder().current(best).build());
  }

  private static List<CandidateMapping> candidates(NamdContext context, int[] computes) {
    Problem problem = context.problem();
    LoadGraph graph = problem.graph();
    int[] patches = context.patches().stream().filter(patch -> !graph.isPinned(patch)).toArray();
    double[] work = PatchClassifier.work(graph, context.nets(), context.patches());
    List<int[]> orders = orders(context, computes);
    List<CandidateMapping> candidates = new ArrayList<>();
    for (int[] homes : PatchLayouts.of(problem, patches, work)) {
      for (int[] order : orders) {
        boolean affordable =
            (double) candidates.size() * computes.length < visits(problem.effort());
        if (candidates.isEmpty() || (affordable && !problem.outOfTime())) {
          candidates.add(new CandidateMapping(context, patches, homes, order));
        }
      }
    }
    return candidates;
  }

  /**
   * NAMD's own order takes the computes between patches first, heaviest first. The other gives the
   * room near the patches to those that need the most proxies for their load.
   */
  private static List<int[]> orders(NamdContext context, int[] heaviestFirst) {
    LoadGraph graph = context.problem().graph();
    IntUnaryOperator patches = compute -> Math.max(1, context.nets().joined().size(compute));
    int[] pairsFirst =
        SortOrders.rising(IntStream.of(heaviestFirst), c -> patches.applyAsInt(c) > 1 ? 0 : 1);
    int[] mostProxiesFirst =
        SortOrders.rising(IntStream.of(heaviestFirst), c -> graph.load(c) / patches.applyAsInt(c));
    return Arrays.equals(pairsFirst, mostProxiesFirst)
        ? List.of(pairsFirst)
        : List.of(pairsFirst, mostProxiesFirst);
  }

  private static double visits(Effort effort) {
    return switch (effort) {
      case FAST -> NORMAL_VISITS / EFFORT_FACTOR;
      case NORMAL -> NORMAL_VISITS;
      case BEST -> NORMAL_VISITS * EFFORT_FACTOR;
    };
  }

  @Override
  public List<NumberOption> numberOptions() {
    return List.of(PASSES);
  }

  @Override
  public String description() {
    return "lays patches on the machine as a grid, and each compute between its patches";
  }
}
