package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.dynamics.GlobalIntegrator;
import dev.chareot.apps.internal.md.dynamics.GlobalTerm;
import dev.chareot.apps.internal.md.dynamics.Observables;
import dev.chareot.apps.internal.md.dynamics.StageStep;
import dev.chareot.apps.internal.md.dynamics.StepSchedule;
import dev.chareot.apps.internal.md.dynamics.UnstableSimulationException;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the patches' reports, broadcasts the commands that depend on them, and sends the results
 * to the program.
 */
@TypeTag("md.controller-chare")
final class ControllerChare extends Chare implements Controller {
  /** The cost of a patch's report, in nonbonded pairs. */
  private static final int PAIRS_PER_REPORT = 20;

  @MemberTag(1)
  private ReadOnly<SimulationPlan> plan;

  @MemberTag(2)
  private final ReadOnly<ChareRoutes> routes;

  @MemberTag(3)
  private final GlobalIntegrator integrator;

  /** The sums that arrived before those of an earlier stage step, by the number of their own. */
  @MemberTag(4)
  private final Map<Integer, Observables> early = new HashMap<>();

  /** The latest stage step whose reports have been processed. */
  @MemberTag(5)
  private @Nullable StageStep lastProcessed;

  ControllerChare(
      ReadOnly<SimulationPlan> plan, ReadOnly<ChareRoutes> routes, double[] strainRate) {
    this.plan = plan;
    this.routes = routes;
    this.integrator = new GlobalIntegrator(strainRate);
  }

  @Override
  public void reports(List<PatchReport> reports) {
    Observables total = new Observables();
    reports.stream()
        .sorted(Comparator.comparingInt(PatchReport::patch))
        .forEachOrdered(report -> total.add(report.observables()));
    early.put(reports.get(0).stageStepNumber(), total);
    declareLoad((double) PAIRS_PER_REPORT * reports.size());
    processInOrder();
  }

  @Override
  public void extend(ReadOnly<SimulationPlan> next) {
    plan = next;
    processInOrder();
  }

  private void processInOrder() {
    try {
      for (StageStep due = nextReported();
          due != null && early.containsKey(due.number());
          due = nextReported()) {
        process(due, requireNonNull(early.remove(due.number())));
        lastProcessed = due;
      }
    } catch (UnstableSimulationException unstable) {
      abort(unstable.getMessage());
    }
  }

  private void process(StageStep stageStep, Observables observables) {
    SimulationPlan constants = plan.get();
    long lost = constants.terms().count() - observables.energySum().bondedTerms();
    if (lost != 0) {
      throw UnstableSimulationException.lostTerms(lost, stageStep.step());
    }
    for (GlobalTerm term : constants.globalTerms()) {
      term.addTo(observables, constants.dynamics(), stageStep);
    }
    GlobalIntegrator.StepResult result =
        integrator.update(constants.dynamics(), stageStep, observables);
    if (constants.schedule().needsCommand(stageStep)) {
      array(Patch.class)
          .all()
          .command(integrator.command(constants.dynamics(), stageStep, observables));
    }
    if (constants.schedule().records(stageStep) || constants.schedule().pauses(stageStep)) {
      routes.get().results().send(result);
    }
  }

  private @Nullable StageStep nextReported() {
    StepSchedule schedule = plan.get().schedule();
    StageStep next =
        lastProcessed == null
            ? schedule.start()
            : schedule.after(schedule.recompute(lastProcessed));
    while (next != null && !schedule.reports(next)) {
      next = schedule.after(next);
    }
    return next;
  }
}
