package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.pme.PmeGrid;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;

/** The base of PME's chares, which skip the steps that have no long-range forces. */
abstract class PmeChare extends Chare {
  @MemberTag(1)
  ReadOnly<SimulationPlan> plan;

  @MemberTag(2)
  final ReadOnly<ChareRoutes> routes;

  PmeChare(ReadOnly<SimulationPlan> plan, ReadOnly<ChareRoutes> routes) {
    this.plan = plan;
    this.routes = routes;
  }

  /** Prepares for the first message of a step that uses PME. */
  abstract void begin(int step);

  @Override
  protected void onCreate() {
    onResume();
  }

  @Override
  protected void onResume() {
    if (plan.get().usesPme(currentStep())) {
      begin(currentStep());
    } else {
      sync();
    }
  }

  /** Ends a step that used PME. The run's last step always does. */
  final void finish(double load) {
    declareLoad(load);
    if (currentStep() < plan.get().schedule().totalSteps()) {
      sync();
    }
  }

  /** The entry method by which both kinds go on from a pause. */
  public void extend(ReadOnly<SimulationPlan> next) {
    plan = next;
    sync();
  }

  final PmeGrid pmeGrid() {
    return plan.get().requirePmeGrid();
  }
}
