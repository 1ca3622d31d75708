package dev.chareot.apps.internal.md.forces;

import dev.chareot.apps.internal.md.system.ForceRange;

/**
 * Says which forces a step needs from the computes, and whether it needs the virial and energies.
 *
 * @param furthest the force ranges up to and including this one are evaluated
 * @param virial whether the virial is needed; always true if the energies are
 */
public record ForceRequest(ForceRange furthest, boolean virial, boolean energies) {
  public boolean covers(ForceRange range) {
    return range.compareTo(furthest) <= 0;
  }
}
