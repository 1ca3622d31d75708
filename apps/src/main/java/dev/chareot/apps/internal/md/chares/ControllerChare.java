package dev.chareot.apps.internal.md.chares;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.dynamics.Governor;
import dev.chareot.apps.internal.md.dynamics.Moment;
import dev.chareot.apps.internal.md.dynamics.Readings;
import dev.chareot.apps.internal.md.dynamics.Timeline;
import dev.chareot.apps.internal.md.dynamics.UnstableException;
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
 * Adds up the patches' reports, steers the patches, and tells the program what it wants to know.
 */
@TypeTag("md.controller-chare")
final class ControllerChare extends Chare implements Controller {
  /** The cost of a patch's report, in nonbonded pairs. */
  private static final int PAIRS_PER_REPORT = 20;

  @MemberTag(1)
  private final ReadOnly<Model> model;

  @MemberTag(2)
  private final ReadOnly<Wiring> wiring;

  @MemberTag(3)
  private final Governor governor;

  /** The sums of moments that have overtaken an earlier one. */
  @MemberTag(4)
  private final Map<Integer, Readings> early = new HashMap<>();

  /** The latest moment whose reports have been dealt with. */
  @MemberTag(5)
  private @Nullable Moment governed;

  ControllerChare(ReadOnly<Model> model, ReadOnly<Wiring> wiring, double[] strainRate) {
    this.model = model;
    this.wiring = wiring;
    this.governor = new Governor(strainRate);
  }

  @Override
  public void reports(List<Report> reports) {
    Readings total = new Readings();
    reports.stream()
        .sorted(Comparator.comparingInt(Report::patch))
        .forEachOrdered(report -> total.add(report.readings()));
    early.put(reports.get(0).moment(), total);
    declareLoad((double) PAIRS_PER_REPORT * reports.size());
    try {
      for (Moment due = nextReported();
          due != null && early.containsKey(due.number());
          due = nextReported()) {
        govern(due, requireNonNull(early.remove(due.number())));
        governed = due;
      }
    } catch (UnstableException unstable) {
      abort(unstable.getMessage());
    }
  }

  private void govern(Moment moment, Readings readings) {
    Model run = model.get();
    long lost = run.terms().count() - readings.tally().bondedTerms();
    if (lost != 0) {
      throw UnstableException.lostTerms(lost, moment.step());
    }
    if (run.heldPairs() != null) {
      run.heldPairs().addTo(readings, run.timeline(), moment);
    }
    Governor.Outcome outcome = governor.arrive(run.physics(), moment, readings);
    if (run.timeline().steers(moment)) {
      array(Patch.class).all().proceed(governor.steer(run.physics(), moment, readings));
    }
    if (run.timeline().logs(moment) || run.timeline().frames(moment)) {
      wiring.get().outcomes().send(outcome);
    }
  }

  private @Nullable Moment nextReported() {
    Timeline timeline = model.get().timeline();
    Moment next = governed == null ? timeline.start() : timeline.after(timeline.again(governed));
    while (next != null && !timeline.reports(next)) {
      next = timeline.after(next);
    }
    return next;
  }
}
