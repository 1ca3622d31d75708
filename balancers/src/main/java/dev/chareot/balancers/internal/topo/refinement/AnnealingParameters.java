package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.topo.cost.MappingModel;

/**
 * The temperatures of a descent, and how firmly it holds the balance. All are fractions of what a
 * typical bad move costs.
 *
 * @param melting loosens the coarsest level's layout without losing it
 * @param softening starts each finer level, where it reshapes the borders between processors
 * @param setting ends each level but the finest
 * @param freezing ends the finest level, before the quench
 * @param stiffness twice the charge for a mean chare's load above the level
 * @param blur how far multicast costs are blurred until the finest level cools
 */
public record AnnealingParameters(
    double melting,
    double softening,
    double setting,
    double freezing,
    double stiffness,
    double blur) {
  /** Gentle, for a mapping that is in use. */
  public static final AnnealingParameters MENDING =
      new AnnealingParameters(0.08, 0.08, 0.08, 0.05, 0.25, 0);

  private static final AnnealingParameters EDGES =
      new AnnealingParameters(0.4, 0.2, 0.12, 0.05, 0.25, 0);

  /** Copies of multicasts come and go whole, so they freeze sooner and need more play. */
  private static final AnnealingParameters NETS =
      new AnnealingParameters(0.3, 0.25, 0.15, 0.1, 0.1, 1);

  /** For a new mapping. */
  public static AnnealingParameters of(MappingModel model) {
    return model.traffic().nets().size() > 0 ? NETS : EDGES;
  }

  /** The annealing of one level of a descent. */
  public CoolingSchedule schedule(int sweeps, boolean coarsest, boolean finest) {
    return new CoolingSchedule(
        sweeps,
        coarsest ? melting : softening,
        finest ? freezing : setting,
        stiffness,
        blur,
        finest);
  }
}
