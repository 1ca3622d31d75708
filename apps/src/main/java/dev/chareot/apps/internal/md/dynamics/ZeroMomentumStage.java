package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.MomentumRemoval;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.VectorMath;

/**
 * Keeps the centre of mass in place, although PME's forces do not add up to zero.
 *
 * <p>The momentum changes only at the steps that have those forces. There this removes what the
 * atoms would leave with, after their next half kick. NAMD removes it one interval later and moves
 * the atoms back, which comes to the same.
 */
record ZeroMomentumStage(MomentumRemoval removal, int every) implements IntegratorStage {
  @Override
  public boolean needsTotals(StageStep stageStep) {
    return stageStep.leavesMultipleOf(every);
  }

  @Override
  public void measure(PatchAtoms patch, double[] impulse, Observables observables) {
    ThermalVelocities.measureMomentum(patch, observables);
    double halfKick = 0.5 * patch.dynamics.settings().timestepFs() * PhysicalConstants.KCAL_PER_MOL;
    for (int x = 0; x < impulse.length; x += 3) {
      VectorMath.add(observables.momentum, 0, halfKick, impulse[x], impulse[x + 1], impulse[x + 2]);
    }
  }

  @Override
  public double[] decide(SystemTotals totals) {
    MolecularSystem system = totals.dynamics().system();
    double shares =
        removal == MomentumRemoval.EQUAL_VELOCITY
            ? totals.observables().movingMass
            : system.atoms().count() - system.lonePairs().count();
    return VectorMath.scaled(totals.observables().momentum, 1 / shares);
  }

  @Override
  public void apply(PatchAtoms patch, double[] share) {
    for (int slot = 0; slot < patch.count(); slot++) {
      double weight =
          removal == MomentumRemoval.EQUAL_VELOCITY && patch.mass[slot] > 0
              ? 1
              : patch.mobility[slot];
      VectorMath.add(patch.atoms.velocities(), 3 * slot, -weight, share[0], share[1], share[2]);
    }
  }
}
