package dev.chareot.apps.internal.md.chares;

/** What a user is told when a simulation cannot go on. Atoms are numbered from 1, as in a PSF. */
public final class Instability {
  private static final String ADVICE =
      "Check the coordinates for overlapping atoms, and try a shorter timestep";

  private Instability() {}

  static String tooFast(int atom, int step) {
    return blewUp(step, "atom " + (atom + 1) + " is moving too fast");
  }

  public static String hugeForces(int step) {
    return blewUp(step, "a force or an energy is huge or not a number");
  }

  static String outranMargin(int atom, int step) {
    return ("the simulation is unstable at step %d: atom %d has moved so far out of its patch that"
            + " it could lose interactions. %s; if the system is only hot, raise margin or lower"
            + " stepsPerCycle")
        .formatted(step, atom + 1, ADVICE);
  }

  public static String lostTerms(long lost, int step) {
    return ("at step %d the atoms of %d bonded terms are more than a patch apart. Check the"
            + " structure for overlong bonds, or raise margin")
        .formatted(step, lost);
  }

  private static String blewUp(int step, String sign) {
    return "the simulation blew up at step " + step + ": " + sign + ". " + ADVICE;
  }
}
