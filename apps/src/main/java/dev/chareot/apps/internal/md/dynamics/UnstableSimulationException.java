package dev.chareot.apps.internal.md.dynamics;

import static java.util.Objects.requireNonNull;

/**
 * Thrown when the atoms are in a state from which the simulation cannot continue. The message is
 * for the user.
 */
public final class UnstableSimulationException extends RuntimeException {
  private static final String ADVICE =
      "Check the coordinates for overlapping atoms, minimize first, and try a shorter timestep";

  private UnstableSimulationException(String message) {
    super(message);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  static UnstableSimulationException tooFast(int atom, int step) {
    return blewUp(step, name(atom) + " is moving too fast");
  }

  static UnstableSimulationException constraintFailure(int atom, int step) {
    return blewUp(step, "the rigid bonds of " + name(atom) + " could not be held");
  }

  static UnstableSimulationException hugeForces(int step) {
    return blewUp(step, "a force or an energy is huge or not a number");
  }

  static UnstableSimulationException runawayCell(int step) {
    return blewUp(
        step,
        "the piston is changing the cell too fast, which a longer langevinPistonPeriod would slow");
  }

  public static UnstableSimulationException marginExceeded(int atom, int step, boolean shrunk) {
    String remedy =
        shrunk
            ? "The cell has shrunk since it was cut into patches: continue from a restart file, or raise margin"
            : ADVICE + "; if the system is only hot, raise margin or lower stepsPerCycle";
    return new UnstableSimulationException(
        "the simulation is unstable at step %d: %s has moved so far out of its patch that it could lose interactions. %s"
            .formatted(step, name(atom), remedy));
  }

  public static UnstableSimulationException lostTerms(long lost, int step) {
    return new UnstableSimulationException(
        ("at step %d the atoms of %d bonded terms are more than a patch apart. Check the"
                + " structure and any extraBondsFile for overlong bonds, or raise margin")
            .formatted(step, lost));
  }

  private static UnstableSimulationException blewUp(int step, String sign) {
    return new UnstableSimulationException(
        "the simulation blew up at step " + step + ": " + sign + ". " + ADVICE);
  }

  /** Atoms are numbered from 1, as in a PSF. */
  private static String name(int atom) {
    return "atom " + (atom + 1);
  }
}
