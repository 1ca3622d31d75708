package dev.chareot.apps.internal.md.forces;

import dev.chareot.apps.internal.md.system.Range;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.Stage;

/**
 * Multiple time steps (r-RESPA): a range acts only every so many steps, that many times as hard.
 *
 * @param bondedApart whether bonded forces have an array of their own whatever the intervals, as
 *     the pressure in a minimisation needs
 */
public record Impulses(int nearEvery, int farEvery, boolean bondedApart) {
  public static Impulses of(Simulation simulation) {
    int near = simulation.dynamics().nonbondedEvery();
    boolean mesh = simulation.nonbonded().pme() != null;
    return new Impulses(
        near,
        mesh ? simulation.dynamics().fullElectEvery() : near,
        simulation.stages().stream().anyMatch(Stage.Minimize.class::isInstance));
  }

  /** The factor on a range's forces at a step of the log. */
  public int weight(Range range, int step) {
    int every = every(range);
    return step % every == 0 ? every : 0;
  }

  /**
   * The factor that the pressure of atoms assumes. NAMD's slow force hardly stretches a bond, while
   * the mesh's does, so here the mesh counts as a short-range force.
   */
  public int weightWithinGroups(Range range, int step) {
    return weight(range == Range.FAR ? Range.NEAR : range, step);
  }

  /** The furthest range that acts at a step of the log. */
  public Range furthest(int step) {
    if (step % farEvery == 0) {
      return Range.FAR;
    }
    return step % nearEvery == 0 ? Range.NEAR : Range.BONDED;
  }

  /** The nearest range with the same interval. Such ranges share one array of forces. */
  public Range summedAs(Range range) {
    int every = every(range);
    if (range == Range.BONDED || (every == 1 && !bondedApart)) {
      return Range.BONDED;
    }
    return every == nearEvery ? Range.NEAR : Range.FAR;
  }

  private int every(Range range) {
    return switch (range) {
      case BONDED -> 1;
      case NEAR -> nearEvery;
      case FAR -> farEvery;
    };
  }
}
