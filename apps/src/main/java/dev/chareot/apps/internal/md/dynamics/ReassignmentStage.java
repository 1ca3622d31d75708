package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.VelocityReassignment;

/**
 * Draws new velocities at intervals. As in NAMD, their ramp follows the step's number in the log.
 */
record ReassignmentStage(VelocityReassignment reassignment, int renumbering)
    implements IntegratorStage {
  @Override
  public void beforeMeasuring(PatchAtoms patch, int step) {
    if ((step + renumbering) % reassignment.every() == 0) {
      long seed = patch.dynamics.settings().seed();
      ThermalVelocities.drawMaxwell(
          patch,
          reassignment.kelvinAt(step + renumbering),
          new CounterBasedRandom(seed, CounterBasedRandom.Purpose.REASSIGNMENT, step));
    }
  }
}
