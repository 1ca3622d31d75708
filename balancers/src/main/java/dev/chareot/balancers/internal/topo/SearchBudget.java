package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.internal.topo.cost.MappingModel;

/**
 * How much work a {@link MultilevelAnnealer} does. It is counted in steps and never in time, so
 * that a result depends on the seed alone.
 *
 * @param starts how many layouts compete at the coarsest level
 * @param sweeps all of its annealing, counted in sweeps over every chare
 */
record SearchBudget(int starts, int sweeps) {
  private static final int FAST_SWEEPS = 200;
  private static final int NORMAL_SWEEPS = 4000;
  private static final int NORMAL_STARTS = 8;
  private static final int BEST_STARTS = 32;
  private static final int BEST_OVER_NORMAL = 10;

  /**
   * A small graph gets more sweeps, up to this many proposed moves in all, as they are soon made.
   */
  private static final double CHEAP_PROPOSALS = 30e6;

  /** The same for a mapping that is sound already, beside which a program is probably running. */
  private static final double CHEAP_PROPOSALS_OF_A_REMAPPING = 3e6;

  /** On few nodes there are few layouts to try, however cheap it is. */
  private static final double USEFUL_SWEEPS_PER_NODE = 600;

  /** A huge graph gets fewer sweeps, so as to end within a live run's deadline. */
  private static final double MOST_PROPOSALS = 700e6;

  /** Large parts have short borders for their size, and those are shaped in few sweeps. */
  private static final double MOST_PROPOSALS_PER_PROCESSOR = 600e3;

  /** A smaller machine gets the proposals of so many processors. */
  private static final int FEW_PROCESSORS = 64;

  /** A swap within a permutation is priced so much sooner than a move, which reads every edge. */
  private static final double PAIRS_PER_PROPOSAL = 10;

  private static final int SWEEPS_PER_REFINING_SWEEP = 2;

  static SearchBudget of(Effort effort, MappingModel model) {
    return of(effort, model, CHEAP_PROPOSALS);
  }

  /** The budget for improving a mapping that is sound already. */
  static SearchBudget forRemapping(Effort effort, MappingModel model) {
    return of(effort, model, CHEAP_PROPOSALS_OF_A_REMAPPING);
  }

  private static SearchBudget of(Effort effort, MappingModel model, double cheapProposals) {
    double cheap = Math.min(usefulSweeps(model), cheapProposals / model.chares());
    double proposals =
        Math.min(
            MOST_PROPOSALS,
            MOST_PROPOSALS_PER_PROCESSOR * Math.max(FEW_PROCESSORS, model.processors()));
    double affordable = Math.max(FAST_SWEEPS, proposals / model.chares());
    int normal = (int) Math.min(affordable, Math.max(NORMAL_SWEEPS, cheap));
    return switch (effort) {
      case FAST -> new SearchBudget(1, FAST_SWEEPS);
      case NORMAL -> new SearchBudget(NORMAL_STARTS, normal);
      case BEST -> new SearchBudget(BEST_STARTS, BEST_OVER_NORMAL * normal);
    };
  }

  /** For each start, the sweeps over all pairs of chares that take about as long. */
  int sweepsOverPairs(MappingModel model) {
    return (int) Math.ceil(PAIRS_PER_PROPOSAL * sweeps / starts / model.processors());
  }

  /** A smaller budget, for refining a mapping whose layout is good already. */
  SearchBudget forRefinement(MappingModel model) {
    double share = Math.min(usefulSweeps(model), sweeps) / SWEEPS_PER_REFINING_SWEEP;
    return new SearchBudget(1, (int) Math.max(FAST_SWEEPS, share));
  }

  private static double usefulSweeps(MappingModel model) {
    return USEFUL_SWEEPS_PER_NODE * model.shape().machine().nodes();
  }
}
