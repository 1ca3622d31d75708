package dev.chareot.apps.internal.md.system;

import org.jspecify.annotations.Nullable;

/**
 * The thermostat, barostat, restraint and output settings of one stage. A script may change them
 * between stages.
 *
 * @param reassignment the periodic redrawing of velocities, which may accompany Langevin dynamics
 * @param piston null at constant volume
 * @param restraintScale the factor on the force constants of the {@link PositionRestraints}
 * @param holdsFixedAtoms false if there are no fixed atoms, or once the script has released them
 * @param constantForceScale the factor on the {@link ConstantForces}
 * @param electricField null unless the system has {@link ElectricFieldForces}
 */
public record StageConditions(
    Thermostat thermostat,
    @Nullable VelocityReassignment reassignment,
    @Nullable PistonSettings piston,
    double restraintScale,
    boolean holdsFixedAtoms,
    double constantForceScale,
    @Nullable ElectricField electricField,
    OutputChanges output) {
  /** For a stage whose output is as at the start of the job. */
  public StageConditions(
      Thermostat thermostat,
      @Nullable VelocityReassignment reassignment,
      @Nullable PistonSettings piston,
      double restraintScale,
      boolean holdsFixedAtoms,
      double constantForceScale,
      @Nullable ElectricField electricField) {
    this(
        thermostat,
        reassignment,
        piston,
        restraintScale,
        holdsFixedAtoms,
        constantForceScale,
        electricField,
        OutputChanges.NONE);
  }

  public StageConditions with(OutputChanges changes) {
    return with(thermostat, changes);
  }

  public StageConditions with(Thermostat other) {
    return with(other, output);
  }

  private StageConditions with(Thermostat other, OutputChanges changes) {
    return new StageConditions(
        other,
        reassignment,
        piston,
        restraintScale,
        holdsFixedAtoms,
        constantForceScale,
        electricField,
        changes);
  }
}
