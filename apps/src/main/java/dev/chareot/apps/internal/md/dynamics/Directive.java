package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** What the whole system's readings tell each patch to do before it moves on. */
@TypeTag("md.directive")
public sealed interface Directive {
  /** Scale the velocities, and stretch the cell at these rates, in 1/fs, from now on. */
  @TypeTag("md.directive-couple")
  record Couple(@MemberTag(1) double velocityScale, @MemberTag(2) double[] strainRate)
      implements Directive {}

  /** Take this velocity, that of the centre of mass, off every atom. */
  @TypeTag("md.directive-stop-drift")
  record StopDrift(@MemberTag(1) double[] velocity) implements Directive {}

  /** Move by a multiple of the present search direction. */
  @TypeTag("md.directive-slide")
  record Slide(@MemberTag(1) double distance) implements Directive {}

  /** Take as search direction the forces plus a multiple of the old one, and move along it. */
  @TypeTag("md.directive-turn")
  record Turn(@MemberTag(1) double memory, @MemberTag(2) double distance) implements Directive {}

  /** Move each atom a little way along its own force. */
  @TypeTag("md.directive-relieve")
  record Relieve() implements Directive {}
}
