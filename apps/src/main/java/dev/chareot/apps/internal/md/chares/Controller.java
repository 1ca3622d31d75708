package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.dynamics.Observables;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;
import java.util.List;

/** The entry methods of the controller, the one chare that sees sums over the whole system. */
@TypeTag("md.controller")
interface Controller {
  /** Receives every patch's report of one stage step, in any order. */
  @MemberTag(1)
  void reports(List<PatchReport> reports);

  /** Goes on from a pause, with a plan that has further stages. */
  @MemberTag(2)
  void extend(ReadOnly<SimulationPlan> next);

  /** One patch's observables at the stage step with a given number. */
  @TypeTag("md.patch-report")
  @NoCopy
  record PatchReport(
      @MemberTag(1) int stageStepNumber,
      @MemberTag(2) int patch,
      @MemberTag(3) Observables observables) {}
}
