package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.dynamics.Readings;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;
import java.util.List;

/** The entry methods of the controller. */
@TypeTag("md.controller")
interface Controller {
  /** Takes every patch's report of one moment, in any order. */
  @MemberTag(1)
  void reports(List<Report> reports);

  /** One patch's readings. */
  @TypeTag("md.patch-report")
  @NoCopy
  record Report(
      @MemberTag(1) int moment, @MemberTag(2) int patch, @MemberTag(3) Readings readings) {}
}
