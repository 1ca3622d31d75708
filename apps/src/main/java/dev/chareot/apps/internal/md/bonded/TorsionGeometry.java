package dev.chareot.apps.internal.md.bonded;

import dev.chareot.apps.internal.md.system.VectorMath;

/**
 * The angle about the middle bond of four atoms, with IUPAC's sign, and its gradient (Blondel and
 * Karplus's form, which has no pole at 0 or π). One instance is reused for many terms, by one
 * thread.
 */
final class TorsionGeometry {
  static final int ATOMS = 4;

  /**
   * A plane's squared normal is in Å⁴. Below this, its three atoms are collinear and define no
   * plane.
   */
  private static final double MIN_NORMAL_SQUARED = 1e-16;

  private final BondVector head = new BondVector();
  private final BondVector axis = new BondVector();
  private final BondVector tail = new BondVector();
  private final BondVector headNormal = new BondVector();
  private final BondVector tailNormal = new BondVector();
  private double cos;
  private double sin;

  /** The gradient at each end atom, as a multiple of that end's normal. */
  private double headGradient;

  private double tailGradient;

  /** The projection of each end bond onto the axis, as a fraction of the axis. */
  private double headReach;

  private double tailReach;

  /** Measures the torsion of the four atoms whose position indices start at {@code work[at]}. */
  void measure(int[] work, int at, double[] positions) {
    head.measure(positions, work[at], work[at + 1]);
    axis.measure(positions, work[at + 1], work[at + 2]);
    tail.measure(positions, work[at + 2], work[at + 3]);
    headNormal.setToCross(head, axis);
    tailNormal.setToCross(axis, tail);
    double headSquared = headNormal.dot(headNormal);
    double tailSquared = tailNormal.dot(tailNormal);
    if (headSquared < MIN_NORMAL_SQUARED || tailSquared < MIN_NORMAL_SQUARED) {
      flatten();
      return;
    }
    double axisSquared = axis.dot(axis);
    double inverseAxisSquared = 1 / axisSquared;
    double inverseNormals = VectorMath.inverseSqrt(headSquared * tailSquared);
    double scale = Math.sqrt(axisSquared) * inverseNormals;
    cos = headNormal.dot(tailNormal) * inverseNormals;
    sin = head.dot(tailNormal) * scale;
    headGradient = -scale * inverseNormals * tailSquared;
    tailGradient = scale * inverseNormals * headSquared;
    headReach = head.dot(axis) * inverseAxisSquared;
    tailReach = tail.dot(axis) * inverseAxisSquared;
  }

  private void flatten() {
    cos = 1;
    sin = 0;
    headGradient = 0;
    tailGradient = 0;
  }

  double cos() {
    return cos;
  }

  double sin() {
    return sin;
  }

  double angle() {
    return FastAtan2.angle(sin, cos);
  }

  /** Adds the forces on the atoms just measured, given the energy's derivative by the angle. */
  void addForces(int[] work, int at, double slope, double[] forces) {
    double onHead = -slope * headGradient;
    double onTail = -slope * tailGradient;
    double fromHead = headReach * onHead;
    double fromTail = tailReach * onTail;
    headNormal.addTo(forces, work[at], onHead);
    headNormal.addTo(forces, work[at + 1], -onHead - fromHead, tailNormal, fromTail);
    headNormal.addTo(forces, work[at + 2], fromHead, tailNormal, -onTail - fromTail);
    tailNormal.addTo(forces, work[at + 3], onTail);
  }
}
