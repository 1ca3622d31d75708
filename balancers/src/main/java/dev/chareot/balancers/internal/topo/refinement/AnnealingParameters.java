package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.topo.cost.MappingModel;

/**
 * The temperatures of a multilevel annealing, and how firmly it holds the balance. The temperatures
 * and the penalty are fractions of a typical bad move's cost.
 *
 * @param coarsestStart starts the coarsest level, where it loosens the layout without losing it
 * @param finerStart starts each finer level, where it reshapes the borders between processors
 * @param coarseEnd ends each level but the finest
 * @param finestEnd ends the finest level, before the quench
 * @param penaltyWeight twice the penalty for a mean chare's load above the target
 * @param smoothing how far multicast costs are smoothed until the finest level cools
 */
public record AnnealingParameters(
    double coarsestStart,
    double finerStart,
    double coarseEnd,
    double finestEnd,
    double penaltyWeight,
    double smoothing,
    BalanceTightening tightening) {
  private static final AnnealingParameters EDGES =
      new AnnealingParameters(0.4, 0.2, 0.12, 0.05, 0.25, 0, BalanceTightening.LATE);

  /**
   * For graphs with multicasts. Their copies come and go whole, so the search freezes at a higher
   * temperature and needs a weaker penalty.
   */
  private static final AnnealingParameters NETS =
      new AnnealingParameters(0.24, 0.24, 0.15, 0.1, 0.1, 1.3, BalanceTightening.LATE);

  private static final AnnealingParameters LAYOUT_EDGES =
      new AnnealingParameters(0.2, 0.2, 0.12, 0.05, 0.25, 0, BalanceTightening.GRADUAL);
  private static final AnnealingParameters LAYOUT_NETS =
      new AnnealingParameters(0.25, 0.25, 0.15, 0.1, 0.1, 1.5, BalanceTightening.GRADUAL);
  private static final AnnealingParameters REMAPPING_EDGES =
      new AnnealingParameters(0.12, 0.08, 0.08, 0.05, 0.25, 0, BalanceTightening.GRADUAL);
  private static final AnnealingParameters REMAPPING_NETS =
      new AnnealingParameters(0.12, 0.12, 0.1, 0.06, 0.5, 1.2, BalanceTightening.GRADUAL);

  /** The parameters for a new mapping. */
  public static AnnealingParameters of(MappingModel model) {
    return model.traffic().nets().size() > 0 ? NETS : EDGES;
  }

  /** The parameters for one short annealing of a layout by coordinates. */
  public static AnnealingParameters forLayout(MappingModel model) {
    return model.traffic().nets().size() > 0 ? LAYOUT_NETS : LAYOUT_EDGES;
  }

  /** Low temperatures, which keep most of a mapping that is in use. */
  public static AnnealingParameters forRemapping(MappingModel model) {
    return model.traffic().nets().size() > 0 ? REMAPPING_NETS : REMAPPING_EDGES;
  }

  /** The schedule for one level of the hierarchy. */
  public CoolingSchedule schedule(int sweeps, boolean coarsest, boolean finest) {
    return new CoolingSchedule(
        sweeps,
        coarsest ? coarsestStart : finerStart,
        finest ? finestEnd : coarseEnd,
        penaltyWeight,
        smoothing,
        tightening,
        finest);
  }
}
