package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.dynamics.Moment;
import dev.chareot.apps.internal.md.dynamics.Physics;
import dev.chareot.apps.internal.md.dynamics.Readings;
import dev.chareot.apps.internal.md.dynamics.Timeline;
import dev.chareot.apps.internal.md.pme.MeshExclusions;
import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.Range;
import java.util.Arrays;

/**
 * PME's corrections between atoms that a rigid bond holds apart. Their energy is constant and the
 * bond bears their force, so no step evaluates them. In rigid water they are most bonded terms.
 *
 * @param virial the sum of distance times force, which is constant too
 */
record HeldPairs(MeshExclusions terms, double energy, double virial) {
  static HeldPairs of(MeshExclusions all, Physics physics) {
    MeshExclusions held = all.only(pair -> distance(all, pair, physics) > 0);
    double energy = 0;
    double virial = 0;
    for (int pair = 0; pair < held.count(); pair++) {
      double distance = distance(held, pair, physics);
      energy -= held.strength()[pair] * held.screening().energy(distance * distance);
      virial -=
          held.strength()[pair]
              * held.screening().repulsion(distance * distance)
              * distance
              * distance;
    }
    return new HeldPairs(held, energy, virial);
  }

  /**
   * Completes the whole system's readings. A rigid bond cancels the force as many times as the step
   * applies it, and what is left over belongs to the pressure of atoms.
   */
  void addTo(Readings readings, Timeline timeline, Moment moment) {
    int applied =
        timeline.minimizes(moment)
            ? 0
            : timeline.impulses().weightWithinGroups(Range.FAR, moment.step());
    readings.tally().addPotential(EnergyTerm.ELECT, energy);
    readings.addVirialWithinGroups((1 - applied) * virial);
    if (timeline.minimizes(moment)) {
      readings.discountFromGroups(virial);
    }
  }

  /** The corrections that steps do evaluate. */
  static MeshExclusions others(MeshExclusions all, Physics physics) {
    return all.only(pair -> distance(all, pair, physics) == 0);
  }

  /** 0 unless the pair is held. Two fixed atoms keep whatever distance they were given. */
  private static double distance(MeshExclusions terms, int pair, Physics physics) {
    int first = terms.atoms()[2 * pair];
    int second = terms.atoms()[2 * pair + 1];
    boolean fixed = physics.fixed().get(first) && physics.fixed().get(second);
    return fixed ? 0 : physics.rigid().distance(first, second);
  }

  /** Completes the whole system's forces, at positions where each hydrogen group is whole. */
  void addForces(double[] positions, double[] forces) {
    int[] work = new int[3 * terms.count()];
    Arrays.setAll(work, i -> i % 3 == 0 ? i / 3 : 3 * terms.atoms()[i / 3 * 2 + i % 3 - 1]);
    terms.evaluate(work, terms.count(), positions, forces, new Energies());
  }
}
