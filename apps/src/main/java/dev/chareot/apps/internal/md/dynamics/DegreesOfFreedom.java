package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The degrees of freedom of a system's atoms and of its hydrogen groups, counted as NAMD does. */
@TypeTag("md.degrees-of-freedom")
record DegreesOfFreedom(@MemberTag(1) long ofAtoms, @MemberTag(2) long ofGroups) {
  static DegreesOfFreedom of(DynamicsModel dynamics, StageConditions conditions) {
    BitSet fixed = dynamics.fixedUnder(conditions);
    int[] lonePairs = dynamics.system().lonePairs().sites();
    int[] leader =
        dynamics.hasGroups()
            ? dynamics.system().groupLeader()
            : IntStream.range(0, dynamics.system().atoms().count()).toArray();
    BitSet movingGroups = new BitSet();
    Arrays.stream(leader).forEach(movingGroups::set);
    fixed.stream().forEach(atom -> movingGroups.clear(leader[atom]));
    Arrays.stream(lonePairs).forEach(movingGroups::clear);
    boolean keepsMomentum =
        fixed.isEmpty()
            && dynamics.system().externalConstraints().restraints().atoms().length == 0
            && !(conditions.thermostat() instanceof Thermostat.Langevin)
            && !(conditions.thermostat() instanceof Thermostat.CoupledLangevin);
    int drift = keepsMomentum && dynamics.settings().removeDrift() ? 3 : 0;
    long still =
        fixed.cardinality() + Arrays.stream(lonePairs).filter(site -> !fixed.get(site)).count();
    long ofAtoms = 3 * (leader.length - still) - dynamics.rigid().count(fixed);
    return new DegreesOfFreedom(
        Math.max(1, ofAtoms - drift), Math.max(3, 3L * movingGroups.cardinality() - drift));
  }

  double kelvin(double kinetic) {
    return 2 * kinetic / (PhysicalConstants.BOLTZMANN * ofAtoms);
  }
}
