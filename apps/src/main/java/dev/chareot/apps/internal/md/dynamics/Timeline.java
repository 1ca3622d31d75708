package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.forces.Demand;
import dev.chareot.apps.internal.md.forces.Impulses;
import dev.chareot.apps.internal.md.system.Conditions;
import dev.chareot.apps.internal.md.system.Range;
import dev.chareot.apps.internal.md.system.Schedule;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.Stage;
import dev.chareot.apps.internal.md.system.Thermostat;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What happens when. A tick counts steps from the start of the run, as the runtime does. */
public final class Timeline {
  private final List<Stage> stages;
  private final Schedule schedule;
  private final Impulses impulses;
  private final int stepsPerCycle;

  /** The step that each stage starts at, and the step that the last one ends at. */
  private final int[] starts;

  /** For a stage that has none of its own, those of the next that has, or else of the last. */
  private final Conditions[] conditions;

  public Timeline(Simulation simulation) {
    this.stages = simulation.stages();
    this.schedule = simulation.schedule();
    this.impulses = Impulses.of(simulation);
    this.stepsPerCycle = simulation.dynamics().stepsPerCycle();
    this.starts = new int[stages.size() + 1];
    this.conditions = new Conditions[stages.size()];
    starts[0] = simulation.start().step();
    int unset = 0;
    for (int stage = 0; stage < stages.size(); stage++) {
      starts[stage + 1] = starts[stage] + stages.get(stage).steps();
      Conditions own = ownConditions(stages.get(stage));
      if (own != null) {
        Arrays.fill(conditions, unset, stage + 1, own);
        unset = stage + 1;
      }
    }
    if (unset > 0) {
      Arrays.fill(conditions, unset, stages.size(), conditions[unset - 1]);
    }
  }

  private static @Nullable Conditions ownConditions(Stage stage) {
    if (stage instanceof Stage.Run run) {
      return run.conditions();
    }
    return stage instanceof Stage.Minimize minimize ? minimize.conditions() : null;
  }

  public Impulses impulses() {
    return impulses;
  }

  public int ticks() {
    return starts[stages.size()] - starts[0];
  }

  public int stepAt(int tick) {
    return starts[0] + tick;
  }

  public Moment start() {
    return at(0, starts[0]);
  }

  /** The same moment on this timeline, which after a restart may end elsewhere than its own did. */
  public Moment again(Moment moment) {
    return at(moment.stage(), moment.step());
  }

  /** The next moment, unless the run is over. */
  public @Nullable Moment after(Moment moment) {
    if (!moment.last()) {
      return at(moment.stage(), moment.step() + 1);
    }
    return moment.stage() + 1 < stages.size() ? at(moment.stage() + 1, moment.step()) : null;
  }

  private Moment at(int stage, int step) {
    return new Moment(
        step - starts[0] + stage, stage, step, step == starts[stage], starts[stage + 1] - step);
  }

  /** The first moment of a tick. */
  private Moment firstOf(int tick) {
    int step = stepAt(tick);
    int low = 0;
    int high = stages.size() - 1;
    while (low < high) {
      int middle = (low + high) / 2;
      if (starts[middle + 1] < step) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return at(low, step);
  }

  public Stage stage(Moment moment) {
    return stages.get(moment.stage());
  }

  public Conditions conditions(Moment moment) {
    return conditions[moment.stage()];
  }

  public Demand demand(int tick) {
    Moment moment = firstOf(tick);
    boolean energies = tick == 0 || moment.last() || logs(moment) || minimizes(moment);
    boolean virial = energies || pushesPiston(moment);
    return new Demand(virial ? Range.FAR : impulses.furthest(moment.step()), virial, energies);
  }

  /** A minimiser's steps can be long, so atoms change patch after each. */
  public boolean exchangesAtoms(int tick) {
    return tick % stepsPerCycle == 0 || minimizes(firstOf(tick));
  }

  public boolean minimizes(Moment moment) {
    return stage(moment) instanceof Stage.Minimize;
  }

  private boolean runs(Moment moment) {
    return stage(moment) instanceof Stage.Run;
  }

  /** Whether the log has a line. */
  public boolean logs(Moment moment) {
    return (runs(moment) || minimizes(moment))
        && (moment.first() || moment.last() || schedule.wantsEnergies(moment.step()));
  }

  /** Whether the program wants the atoms. */
  public boolean frames(Moment moment) {
    return stage(moment) instanceof Stage.Output
        || (!moment.first() && schedule.wantsFrame(moment.step()));
  }

  /** Whether every range is evaluated, with its virial. */
  boolean measures(Moment moment) {
    return logs(moment) || minimizes(moment) || pushesPiston(moment);
  }

  /** The piston feels the pressure only at steps that have every force. */
  boolean pushesPiston(Moment moment) {
    return runs(moment)
        && conditions(moment).piston() != null
        && (moment.first() || moment.last() || moment.step() % impulses.farEvery() == 0);
  }

  /** Whether the temperature counts towards a rescaling. */
  boolean samplesTemperature(Moment moment) {
    return !moment.first()
        && runs(moment)
        && conditions(moment).thermostat() instanceof Thermostat.Rescale;
  }

  boolean rescales(Moment moment) {
    return samplesTemperature(moment)
        && moment.step() % ((Thermostat.Rescale) conditions(moment).thermostat()).every() == 0;
  }

  /** Whether patches wait for a directive. */
  public boolean steers(Moment moment) {
    return pushesPiston(moment)
        || rescales(moment)
        || (minimizes(moment) && !moment.last())
        || stage(moment) instanceof Stage.ReinitVelocities;
  }

  /** Whether patches send readings. They do so each cycle too, to show that no term was lost. */
  public boolean reports(Moment moment) {
    return (moment.step() - starts[0]) % stepsPerCycle == 0
        || measures(moment)
        || frames(moment)
        || samplesTemperature(moment)
        || steers(moment);
  }
}
