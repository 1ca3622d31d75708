package dev.chareot.apps.internal.md.system;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/**
 * A force from outside on the unwrapped centre of mass of some atoms, which share it by mass. The
 * log reports its energy as MISC.
 */
public interface GroupForce {
  /** The atoms of the group, ascending. */
  int[] atoms();

  /** Each atom's share of the group's mass. */
  double[] shares();

  /** The steps between the lines that the log has for this force. */
  int outputEvery();

  /** The force at a step, numbered as in the log, with the centre of mass at the given place. */
  Reading evaluate(int step, double[] centre);

  /** The centre of mass at one step, the whole force on it, and the energy. */
  @TypeTag("md.group-force-reading")
  record Reading(
      @MemberTag(1) double[] centre, @MemberTag(2) double[] force, @MemberTag(3) double energy) {}
}
