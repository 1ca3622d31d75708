package dev.chareot.apps.internal.md.dynamics;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.apps.internal.md.system.Cell;
import dev.chareot.apps.internal.md.system.Conditions;
import dev.chareot.apps.internal.md.system.Measurement;
import dev.chareot.apps.internal.md.system.Piston;
import dev.chareot.apps.internal.md.system.Stage;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.apps.internal.md.system.Units;
import dev.chareot.apps.internal.md.system.Vectors;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;

/** The part of the dynamics that needs the whole system. It sees every reported moment in order. */
@TypeTag("md.ensemble-control")
public final class Governor {
  /** No sound piston changes a side by this part in a step. */
  private static final double MAX_STRAIN = 0.02;

  @MemberTag(1)
  private final PistonMotion piston;

  @MemberTag(2)
  private Minimizer minimizer = new Minimizer();

  @MemberTag(3)
  private Freedom freedom = new Freedom(1, 1);

  @MemberTag(4)
  private int stage = -1;

  @MemberTag(5)
  private int lastPush;

  @MemberTag(6)
  private double kelvinSum;

  @MemberTag(7)
  private int kelvinSamples;

  /** What the program is told of a moment. */
  @TypeTag("md.step-outcome")
  public record Outcome(
      @MemberTag(1) int moment,
      @MemberTag(2) Measurement measurement,
      @MemberTag(3) Cell cell,
      @MemberTag(4) double[] strainRate) {}

  public Governor(double[] strainRate) {
    this.piston = new PistonMotion(strainRate);
  }

  /** Brings the piston and the mean temperature up to a moment. */
  public Outcome arrive(Physics physics, Moment moment, Readings readings) {
    Timeline timeline = physics.timeline();
    if (moment.stage() != stage) {
      stage = moment.stage();
      freedom = Freedom.of(physics, timeline.conditions(moment));
      minimizer = new Minimizer();
    }
    if (timeline.samplesTemperature(moment)) {
      kelvinSum += freedom.kelvin(readings.kinetic);
      kelvinSamples++;
    }
    if (timeline.pushesPiston(moment)) {
      pushPiston(physics, moment, readings, moment.first() ? 0 : moment.step() - lastPush);
      lastPush = moment.step();
    }
    Cell cell = physics.lattice().cell().stretched(readings.stretch);
    Measurement measurement =
        new Measurement(
            moment.step(),
            readings.energies(),
            readings.boundary,
            readings.kinetic,
            freedom.kelvin(readings.kinetic),
            bar(readings.atomic, readings.tally, cell.volume()),
            bar(readings.grouped, readings.tally, cell.volume()),
            cell.volume());
    return new Outcome(moment.number(), measurement, cell, piston.strainRate());
  }

  private static double bar(double[] ofPatches, Tally tally, double volume) {
    double trace = 0;
    for (int axis = 0; axis < 3; axis++) {
      trace += ofPatches[axis] + tally.virial(axis);
    }
    return volume == 0 ? 0 : Units.BAR * trace / (3 * volume);
  }

  /** The directive of a moment that {@link Timeline#steers}. */
  public Directive steer(Physics physics, Moment moment, Readings readings) {
    Timeline timeline = physics.timeline();
    if (timeline.minimizes(moment)) {
      return minimizer.next(readings, moment.stepsLeft());
    }
    if (timeline.stage(moment) instanceof Stage.ReinitVelocities) {
      boolean stops = physics.settings().removeDrift() && readings.movingMass > 0;
      return new Directive.StopDrift(
          Vectors.scaled(readings.momentum, stops ? 1 / readings.movingMass : 0));
    }
    if (timeline.pushesPiston(moment)) {
      launchPiston(physics, moment, readings);
    }
    double scale = timeline.rescales(moment) ? rescale(timeline.conditions(moment)) : 1;
    return new Directive.Couple(scale, piston.strainRate());
  }

  private double rescale(Conditions conditions) {
    double mean = kelvinSum / kelvinSamples;
    kelvinSum = 0;
    kelvinSamples = 0;
    return mean > 0 ? Math.sqrt(((Thermostat.Rescale) conditions.thermostat()).kelvin() / mean) : 1;
  }

  /** Sets the piston's rate for the steps until it next feels the pressure. */
  private void launchPiston(Physics physics, Moment moment, Readings readings) {
    int every = physics.timeline().impulses().farEvery();
    int steps = Math.min(moment.stepsLeft(), every - moment.step() % every);
    double timestep = physics.settings().timestepFs();
    Noise noise = new Noise(physics.settings().seed(), Noise.Purpose.PISTON, moment.step());
    piston.rub(settings(physics, moment), particles(physics), steps * timestep, noise);
    pushPiston(physics, moment, readings, steps);
    if (!(Vectors.norm(piston.strainRate()) * timestep < MAX_STRAIN)) {
      throw UnstableException.runawayCell(moment.step());
    }
  }

  /** Gives the piston half of the push of some steps. */
  private void pushPiston(Physics physics, Moment moment, Readings readings, int steps) {
    Piston settings = settings(physics, moment);
    double volume = physics.lattice().cell().stretched(readings.stretch).volume();
    double[] ofPatches = physics.pushesGroups() ? readings.grouped : readings.atomic;
    double[] excess = new double[3];
    Arrays.setAll(
        excess,
        axis ->
            ofPatches[axis]
                + readings.tally.virial(axis)
                - volume * settings.targetBar() / Units.BAR);
    piston.push(
        settings, particles(physics), excess, 0.5 * steps * physics.settings().timestepFs());
  }

  private static Piston settings(Physics physics, Moment moment) {
    return requireNonNull(physics.timeline().conditions(moment).piston());
  }

  private double particles(Physics physics) {
    return (physics.pushesGroups() ? freedom.ofGroups() : freedom.ofAtoms()) / 3.0;
  }
}
