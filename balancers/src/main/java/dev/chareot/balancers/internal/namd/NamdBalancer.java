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
 * preferring processors that already get their positions. It drafts several layouts and orders of
 * placement, and refines the best first.
 */
public final class NamdBalancer implements TunableBalancer {
  /** The passes of refinement, over all drafts together. */
  private static final NumberOption PASSES = new NumberOption("passes", 0, 1e6, true);

  /** At normal effort, drafting and refinement each visit about so many computes in all. */
  private static final double NORMAL_VISITS = 120_000;

  private static final double EFFORT_FACTOR = 20;

  @Override
  public Mapping balance(Problem problem) {
    NamdContext terrain = NamdContext.of(problem);
    LoadGraph graph = problem.graph();
    int[] computes =
        SortOrders.heaviestFirst(
            IntStream.range(0, graph.chares()).filter(terrain::isMovableCompute), graph);
    List<CandidateMapping> drafts = drafts(terrain, computes);
    drafts.sort(CandidateMapping.bestFirst());
    double affordable = Math.ceil(visits(problem.effort()) / Math.max(1, computes.length));
    int passes = (int) PASSES.in(problem, affordable);
    for (CandidateMapping draft : drafts) {
      passes -= draft.refine(passes);
    }
    Mapping best = Collections.min(drafts, CandidateMapping.bestFirst()).toMapping();
    // Chares too large for any room that is left can still be swapped down to the limit.
    return new RefineBalancer().balance(problem.toBuilder().current(best).build());
  }

  private static List<CandidateMapping> drafts(NamdContext terrain, int[] computes) {
    Problem problem = terrain.problem();
    LoadGraph graph = problem.graph();
    int[] patches = terrain.patches().stream().filter(patch -> !graph.isPinned(patch)).toArray();
    double[] work = PatchClassifier.work(graph, terrain.nets(), terrain.patches());
    List<int[]> orders = orders(terrain, computes);
    List<CandidateMapping> drafts = new ArrayList<>();
    for (int[] homes : PatchLayouts.of(problem, patches, work)) {
      for (int[] order : orders) {
        boolean affordable = (double) drafts.size() * computes.length < visits(problem.effort());
        if (drafts.isEmpty() || (affordable && !problem.outOfTime())) {
          drafts.add(new CandidateMapping(terrain, patches, homes, order));
        }
      }
    }
    return drafts;
  }

  /**
   * NAMD's own order takes the computes between patches first, heaviest first. The other gives the
   * room near the patches to those that need the most proxies for their load.
   */
  private static List<int[]> orders(NamdContext terrain, int[] heaviestFirst) {
    LoadGraph graph = terrain.problem().graph();
    IntUnaryOperator patches = compute -> Math.max(1, terrain.nets().joined().size(compute));
    int[] pairsFirst =
        SortOrders.rising(IntStream.of(heaviestFirst), c -> patches.applyAsInt(c) > 1 ? 0 : 1);
    int[] neediestFirst =
        SortOrders.rising(IntStream.of(heaviestFirst), c -> graph.load(c) / patches.applyAsInt(c));
    return Arrays.equals(pairsFirst, neediestFirst)
        ? List.of(pairsFirst)
        : List.of(pairsFirst, neediestFirst);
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
