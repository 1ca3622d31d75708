package dev.chareot.apps.internal.md.constraints;

/** Miyamoto and Kollman's SETTLE (1992), which restores a water's shape in closed form. */
final class Settle {
  private static final int SHAPE = 4;

  private final double[] inverseMass;

  /** The oxygen and the two hydrogens of each water. */
  private final int[] slots;

  /**
   * Four values for each water: a hydrogen's share of the mass, the oxygen's height above the
   * centre of mass, the hydrogens' depth below it, and half the distance between the hydrogens.
   */
  private final double[] shapes;

  private int count;

  Settle(int capacity, double[] inverseMass) {
    this.inverseMass = inverseMass;
    this.slots = new int[3 * capacity];
    this.shapes = new double[SHAPE * capacity];
  }

  void add(int oxygen, int first, int second, double length, double span) {
    double share = inverseMass[oxygen] / (inverseMass[first] + 2 * inverseMass[oxygen]);
    double height = Math.sqrt(length * length - span * span / 4);
    slots[3 * count] = oxygen;
    slots[3 * count + 1] = first;
    slots[3 * count + 2] = second;
    shapes[SHAPE * count] = share;
    shapes[SHAPE * count + 1] = 2 * share * height;
    shapes[SHAPE * count + 2] = (1 - 2 * share) * height;
    shapes[SHAPE * count + 3] = span / 2;
    count++;
  }

  int constrainPositions(double[] before, double[] positions) {
    for (int water = 0; water < count; water++) {
      settle(water, before, positions);
      if (Double.isNaN(positions[3 * slots[3 * water]])) {
        return slots[3 * water];
      }
    }
    return ConstraintSolver.CONVERGED;
  }

  /**
   * Restores one water, with the paper's names: a is the oxygen, and b and c are the hydrogens.
   * Suffix 0 is before the move and 1 after it. Suffix 2 is the rigid shape, tilted by phi and psi,
   * which theta then rotates about the old normal z.
   */
  private void settle(int water, double[] before, double[] positions) {
    int a = 3 * slots[3 * water];
    int b = 3 * slots[3 * water + 1];
    int c = 3 * slots[3 * water + 2];
    double ra = shapes[SHAPE * water + 1];
    double rb = shapes[SHAPE * water + 2];
    double rc = shapes[SHAPE * water + 3];
    Vec3 b0 = Vec3.between(before, a, b);
    Vec3 c0 = Vec3.between(before, a, c);
    Vec3 ab = Vec3.between(positions, a, b);
    Vec3 ac = Vec3.between(positions, a, c);
    Vec3 a1 = ab.plus(ac).times(-shapes[SHAPE * water]);
    Vec3 b1 = a1.plus(ab);
    Vec3 c1 = a1.plus(ac);
    Vec3 normal = b0.cross(c0);
    Vec3 z = normal.unit();
    Vec3 x = a1.cross(normal).unit();
    Vec3 y = z.cross(x);

    // The latency of square roots and divisions dominates, so they are arranged to depend on each
    // other as little as possible.
    double sinPhi = a1.dot(z) * (1 / ra);
    double cosPhi = Math.sqrt(1 - sinPhi * sinPhi);
    double sinPsi = (b1.dot(z) - c1.dot(z)) / (2 * rc * cosPhi);
    double a2y = ra * cosPhi;
    double b2x = -rc * Math.sqrt(1 - sinPsi * sinPsi);
    double b2y = -rb * cosPhi - rc * sinPsi * sinPhi;
    double c2y = -rb * cosPhi + rc * sinPsi * sinPhi;

    double b0x = b0.dot(x);
    double b0y = b0.dot(y);
    double c0x = c0.dot(x);
    double c0y = c0.dot(y);
    double b1x = b1.dot(x);
    double b1y = b1.dot(y);
    double c1x = c1.dot(x);
    double c1y = c1.dot(y);
    double alpha = b2x * (b0x - c0x) + b0y * b2y + c0y * c2y;
    double beta = b2x * (c0y - b0y) + b0x * b2y + c0x * c2y;
    double gamma = b0x * b1y - b1x * b0y + c0x * c1y - c1x * c0y;
    double norm = alpha * alpha + beta * beta;
    double root = Math.sqrt(norm - gamma * gamma);
    double scale = 1 / norm;
    double sin = (alpha * gamma - beta * root) * scale;
    double cos = Math.abs(alpha * root + beta * gamma) * scale;

    // The corrections lie in the old plane, so they have no z component.
    x.addTo(positions, a, -a2y * sin);
    y.addTo(positions, a, a2y * cos - a1.dot(y));
    x.addTo(positions, b, b2x * cos - b2y * sin - b1x);
    y.addTo(positions, b, b2x * sin + b2y * cos - b1y);
    x.addTo(positions, c, -b2x * cos - c2y * sin - c1x);
    y.addTo(positions, c, -b2x * sin + c2y * cos - c1y);
  }

  /** Removes from the rates the components that would deform a water. */
  void project(double[] positions, double[] rates) {
    for (int water = 0; water < count; water++) {
      project(water, positions, rates);
    }
  }

  /** Solves for the impulses along the three sides, whose matrix is symmetric, by Cramer's rule. */
  private void project(int water, double[] positions, double[] rates) {
    int a = 3 * slots[3 * water];
    int b = 3 * slots[3 * water + 1];
    int c = 3 * slots[3 * water + 2];
    double heavy = inverseMass[slots[3 * water]];
    double light = inverseMass[slots[3 * water + 1]];
    Vec3 ab = Vec3.between(positions, a, b);
    Vec3 ac = Vec3.between(positions, a, c);
    Vec3 bc = Vec3.between(positions, b, c);
    Vec3 stretching =
        new Vec3(
            ab.dot(Vec3.between(rates, a, b)),
            ac.dot(Vec3.between(rates, a, c)),
            bc.dot(Vec3.between(rates, b, c)));
    Vec3 first = new Vec3((heavy + light) * ab.dot(ab), heavy * ab.dot(ac), -light * ab.dot(bc));
    Vec3 second = new Vec3(first.y(), (heavy + light) * ac.dot(ac), light * ac.dot(bc));
    Vec3 third = new Vec3(first.z(), second.z(), 2 * light * bc.dot(bc));
    Vec3 cofactors = second.cross(third);
    double scale = 1 / first.dot(cofactors);
    double alongAb = scale * stretching.dot(cofactors);
    double alongAc = scale * stretching.dot(third.cross(first));
    double alongBc = scale * stretching.dot(first.cross(second));
    ab.times(alongAb).plus(ac.times(alongAc)).addTo(rates, a, heavy);
    ab.times(-alongAb).plus(bc.times(alongBc)).addTo(rates, b, light);
    ac.times(-alongAc).plus(bc.times(-alongBc)).addTo(rates, c, light);
  }
}
