package dev.chareot.apps.internal.md.constraints;

import java.util.Arrays;

/**
 * Miyamoto and Kollman's SETTLE (1992), which restores a water's shape in closed form.
 *
 * <p>The names are the paper's: a is the oxygen, and b and c are the hydrogens. Suffix 0 is before
 * the move and 1 after it. Suffix 2 is the rigid shape, tilted by phi and psi, which theta then
 * rotates about the old normal z.
 *
 * <p>For one water this is a long chain of square roots and divisions. So each part of the chain is
 * done for a batch of waters at a time, which lets the CPU overlap them.
 */
final class Settle {
  private static final int BATCH = 32;

  private final double[] inverseMass;

  /** The oxygen and the two hydrogens of each water. */
  private final int[] slots;

  private final WaterShape[] shapes;
  private final Frame[] frames;
  private int count;

  /** One water's axes in its old plane, and its atoms along them, from its centre of mass. */
  private static final class Frame {
    double xx;
    double xy;
    double xz;
    double yx;
    double yy;
    double yz;
    double b0x;
    double b0y;
    double c0x;
    double c0y;
    double a1y;
    double b1x;
    double b1y;
    double c1x;
    double c1y;
    double sinPhi;

    /** Half the difference of the hydrogens' z. */
    double lean;

    double a2y;
    double b2x;
    double b2y;
    double c2y;
    double sinTheta;
    double cosTheta;
  }

  Settle(int capacity, double[] inverseMass) {
    this.inverseMass = inverseMass;
    this.slots = new int[3 * capacity];
    this.shapes = new WaterShape[capacity];
    this.frames = new Frame[Math.min(BATCH, capacity)];
    Arrays.setAll(frames, water -> new Frame());
  }

  void add(int oxygen, int first, int second, double length, double span) {
    double heavy = inverseMass[oxygen];
    double light = inverseMass[first];
    slots[3 * count] = oxygen;
    slots[3 * count + 1] = first;
    slots[3 * count + 2] = second;
    shapes[count] =
        count > 0 && shapes[count - 1].matches(heavy, light, length, span)
            ? shapes[count - 1]
            : new WaterShape(heavy, light, length, span);
    count++;
  }

  int constrainPositions(double[] before, double[] positions) {
    for (int first = 0; first < count; first += BATCH) {
      int size = Math.min(BATCH, count - first);
      for (int i = 0; i < size; i++) {
        measure(first + i, before, positions, frames[i]);
      }
      for (int i = 0; i < size; i++) {
        tilt(shapes[first + i], frames[i]);
      }
      for (int i = 0; i < size; i++) {
        rotate(frames[i]);
      }
      for (int i = 0; i < size; i++) {
        if (Double.isNaN(frames[i].sinTheta)) {
          return slots[3 * (first + i)];
        }
        correct(first + i, frames[i], positions);
      }
    }
    return ConstraintSolver.CONVERGED;
  }

  private void measure(int water, double[] before, double[] positions, Frame frame) {
    WaterShape shape = shapes[water];
    int c = 3 * slots[3 * water + 2];
    int a = 3 * slots[3 * water];
    int b = 3 * slots[3 * water + 1];
    Vec3 b0 = Vec3.between(before, a, b);
    Vec3 c0 = Vec3.between(before, a, c);
    Vec3 ab = Vec3.between(positions, a, b);
    Vec3 ac = Vec3.between(positions, a, c);
    Vec3 normal = b0.cross(c0);
    Vec3 a1 = ab.plus(ac).times(-shape.share);
    Vec3 z = normal.unit();
    Vec3 x = a1.cross(normal).unit();
    Vec3 y = z.cross(x);
    frame.xx = x.x();
    frame.xy = x.y();
    frame.xz = x.z();
    frame.yx = y.x();
    frame.yy = y.y();
    frame.yz = y.z();
    frame.b0x = b0.dot(x);
    frame.b0y = b0.dot(y);
    frame.c0x = c0.dot(x);
    frame.c0y = c0.dot(y);
    frame.b1x = ab.dot(x);
    frame.c1x = ac.dot(x);
    double aby = ab.dot(y);
    double acy = ac.dot(y);
    frame.a1y = -shape.share * (aby + acy);
    frame.b1y = frame.a1y + aby;
    frame.c1y = frame.a1y + acy;
    double abz = ab.dot(z);
    double acz = ac.dot(z);
    frame.sinPhi = -shape.share * shape.perRa * (abz + acz);
    frame.lean = (abz - acz) / 2;
  }

  private static void tilt(WaterShape shape, Frame frame) {
    double cosPhi = Math.sqrt(1 - frame.sinPhi * frame.sinPhi);
    double rcSinPsi = frame.lean / cosPhi;
    frame.a2y = shape.ra * cosPhi;
    frame.b2x = -Math.sqrt(shape.rc * shape.rc - rcSinPsi * rcSinPsi);
    frame.b2y = -shape.rb * cosPhi - rcSinPsi * frame.sinPhi;
    frame.c2y = -shape.rb * cosPhi + rcSinPsi * frame.sinPhi;
  }

  private static void rotate(Frame f) {
    double alpha = f.b2x * (f.b0x - f.c0x) + f.b0y * f.b2y + f.c0y * f.c2y;
    double beta = f.b2x * (f.c0y - f.b0y) + f.b0x * f.b2y + f.c0x * f.c2y;
    double gamma = f.b0x * f.b1y - f.b1x * f.b0y + f.c0x * f.c1y - f.c1x * f.c0y;
    double norm = alpha * alpha + beta * beta;
    double root = Math.sqrt(norm - gamma * gamma);
    double scale = 1 / norm;
    f.sinTheta = (alpha * gamma - beta * root) * scale;
    f.cosTheta = Math.abs(alpha * root + beta * gamma) * scale;
  }

  /** The corrections lie in the old plane, so they have no z component. */
  private void correct(int water, Frame f, double[] positions) {
    double sin = f.sinTheta;
    double cos = f.cosTheta;
    move(
        positions,
        slots[3 * water + 2],
        f,
        -f.b2x * cos - f.c2y * sin - f.c1x,
        f.c2y * cos - f.b2x * sin - f.c1y);
    move(positions, slots[3 * water], f, -f.a2y * sin, f.a2y * cos - f.a1y);
    move(
        positions,
        slots[3 * water + 1],
        f,
        f.b2x * cos - f.b2y * sin - f.b1x,
        f.b2y * cos + f.b2x * sin - f.b1y);
  }

  private static void move(double[] positions, int slot, Frame frame, double x, double y) {
    positions[3 * slot + 2] += x * frame.xz + y * frame.yz;
    positions[3 * slot] += x * frame.xx + y * frame.yx;
    positions[3 * slot + 1] += x * frame.xy + y * frame.yy;
  }

  /** Removes from the rates the components that would deform a water, which must have its shape. */
  void project(double[] positions, double[] rates) {
    for (int water = 0; water < count; water++) {
      project(water, positions, rates);
    }
  }

  private void project(int water, double[] positions, double[] rates) {
    WaterShape shape = shapes[water];
    int c = 3 * slots[3 * water + 2];
    int a = 3 * slots[3 * water];
    int b = 3 * slots[3 * water + 1];
    Vec3 ab = Vec3.between(positions, a, b);
    Vec3 ac = Vec3.between(positions, a, c);
    Vec3 bc = Vec3.between(positions, b, c);
    double onAb = ab.dot(Vec3.between(rates, a, b));
    double onAc = ac.dot(Vec3.between(rates, a, c));
    double onBc = bc.dot(Vec3.between(rates, b, c));
    double fromBase = shape.legOnBase * onBc;
    Vec3 alongAb = ab.times(shape.legOnItself * onAb + shape.legOnOtherLeg * onAc + fromBase);
    Vec3 alongAc = ac.times(shape.legOnItself * onAc + shape.legOnOtherLeg * onAb + fromBase);
    Vec3 alongBc = bc.times(shape.legOnBase * (onAb + onAc) + shape.baseOnItself * onBc);
    alongAb.plus(alongAc).addTo(rates, a, shape.heavy);
    alongBc.minus(alongAb).addTo(rates, b, shape.light);
    alongAc.plus(alongBc).addTo(rates, c, -shape.light);
  }
}
