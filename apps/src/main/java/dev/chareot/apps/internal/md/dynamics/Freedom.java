package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.Conditions;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.apps.internal.md.system.Units;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** How many ways a system can move under some conditions, counted as NAMD does. */
@TypeTag("md.degrees-of-freedom")
record Freedom(@MemberTag(1) long ofAtoms, @MemberTag(2) long ofGroups) {
  static Freedom of(Physics physics, Conditions conditions) {
    BitSet fixed = physics.fixedUnder(conditions);
    int[] leader =
        physics.hasGroups()
            ? physics.system().groupLeader()
            : IntStream.range(0, physics.system().atoms().count()).toArray();
    BitSet movingGroups = new BitSet();
    Arrays.stream(leader).forEach(movingGroups::set);
    fixed.stream().forEach(atom -> movingGroups.clear(leader[atom]));
    boolean keepsMomentum =
        fixed.isEmpty()
            && physics.system().anchors().restraints().atoms().length == 0
            && !(conditions.thermostat() instanceof Thermostat.Langevin);
    int drift = keepsMomentum && physics.settings().removeDrift() ? 3 : 0;
    long ofAtoms = 3L * (leader.length - fixed.cardinality()) - physics.rigid().count(fixed);
    return new Freedom(
        Math.max(1, ofAtoms - drift), Math.max(3, 3L * movingGroups.cardinality() - drift));
  }

  double kelvin(double kinetic) {
    return 2 * kinetic / (Units.BOLTZMANN * ofAtoms);
  }
}
