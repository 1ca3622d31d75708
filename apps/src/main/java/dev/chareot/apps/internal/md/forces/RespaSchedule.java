package dev.chareot.apps.internal.md.forces;

import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.SimulationModel;

/**
 * The schedule of multiple time stepping (r-RESPA). A force range acts every n steps, as an impulse
 * n times as strong.
 *
 * @param separateBonded whether bonded forces have an array of their own whatever the intervals, as
 *     the pressure in a minimisation needs
 */
public record RespaSchedule(int shortRangeEvery, int longRangeEvery, boolean separateBonded) {
  public static RespaSchedule of(SimulationModel simulation) {
    int near = simulation.dynamics().nonbondedEvery();
    boolean pme = simulation.nonbonded().pme() != null;
    return new RespaSchedule(
        near,
        pme ? simulation.dynamics().fullElectEvery() : near,
        simulation.stages().stream()
            .anyMatch(
                stage ->
                    stage instanceof ScriptStage.Minimize || stage instanceof ScriptStage.Pause));
  }

  /**
   * The factor on a range's forces at a step: its interval if it acts in that step, and otherwise
   * 0.
   */
  public int weight(ForceRange range, int step) {
    int every = every(range);
    return step % every == 0 ? every : 0;
  }

  /**
   * The factor on a range's forces that the atomic pressure assumes. NAMD's slow force hardly
   * stretches a bond, while PME's reciprocal force does, so here the latter counts as a short-range
   * force.
   */
  public int weightWithinGroups(ForceRange range, int step) {
    return weight(range == ForceRange.LONG_RANGE ? ForceRange.SHORT_RANGE : range, step);
  }

  /** The longest range that acts at a step. */
  public ForceRange furthest(int step) {
    if (step % longRangeEvery == 0) {
      return ForceRange.LONG_RANGE;
    }
    return step % shortRangeEvery == 0 ? ForceRange.SHORT_RANGE : ForceRange.BONDED;
  }

  /** The range whose array holds this one's forces. */
  public ForceRange summedAs(ForceRange range) {
    return isKeptApart(range) ? ForceRange.SHORT_RANGE : actsWith(range);
  }

  /** The innermost range that has the same interval as this one. */
  public ForceRange actsWith(ForceRange range) {
    int every = every(range);
    if (every == 1) {
      return ForceRange.BONDED;
    }
    return every == shortRangeEvery ? ForceRange.SHORT_RANGE : ForceRange.LONG_RANGE;
  }

  /** Whether a range acts with the bonded forces, but must be told from them. */
  public boolean isKeptApart(ForceRange range) {
    return separateBonded && range != ForceRange.BONDED && every(range) == 1;
  }

  private int every(ForceRange range) {
    return switch (range) {
      case BONDED -> 1;
      case SHORT_RANGE -> shortRangeEvery;
      case LONG_RANGE -> longRangeEvery;
    };
  }
}
