package dev.chareot.apps.internal.md.system;

/**
 * Steered molecular dynamics (SMD): a spring to a point that moves in a straight line. Its energy
 * is half of each constant times the square of the extension along, or across, that line.
 *
 * @param start where the point is at step 0
 * @param direction a unit vector
 * @param speed in Å for each step
 */
public record SteeringSpring(
    int[] atoms,
    double[] shares,
    double[] start,
    double[] direction,
    double speed,
    double constantAlong,
    double constantAcross,
    int outputEvery)
    implements GroupForce {
  @Override
  public Reading evaluate(int step, double[] centre) {
    double[] moved = VectorMath.plus(centre, -1, start);
    double along = VectorMath.dot(moved, direction);
    double[] across = VectorMath.plus(moved, -along, direction);
    double lag = speed * step - along;
    return new Reading(
        centre,
        VectorMath.plus(VectorMath.scaled(direction, constantAlong * lag), -constantAcross, across),
        0.5 * (constantAlong * lag * lag + constantAcross * VectorMath.dot(across, across)));
  }
}
