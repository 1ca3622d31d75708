package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.Mapping;

/**
 * A charge for each chare that is away from home, so that a move which gains little is not made.
 *
 * @param perChare the charge, in the unit of a placement's cost
 */
public record MigrationCharge(Mapping homes, double perChare) {
  /** How much the charge rises when a chare moves from one processor to another. */
  double rise(int chare, int from, int to) {
    int home = homes.processorOf(chare);
    if (home == from) {
      return perChare;
    }
    return home == to ? -perChare : 0;
  }
}
