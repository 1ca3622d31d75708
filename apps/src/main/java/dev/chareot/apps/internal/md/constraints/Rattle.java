package dev.chareot.apps.internal.md.constraints;

import dev.chareot.apps.internal.md.system.RigidBonds;
import dev.chareot.apps.internal.md.system.Vectors;
import java.util.Arrays;

/** Andersen's RATTLE: corrects one bond at a time, and sweeps until all are within tolerance. */
final class Rattle {
  /** Rates of stretching are held to the tolerance on lengths, over this time in fs. */
  private static final double TIME_SCALE = 10;

  private final RigidBonds settings;
  private final double[] inverseMass;
  private int[] slots = {};
  private double[] lengths = {};
  private int count;

  Rattle(RigidBonds settings, double[] inverseMass) {
    this.settings = settings;
    this.inverseMass = inverseMass;
  }

  void add(int first, int second, double length) {
    if (inverseMass[first] + inverseMass[second] == 0) {
      return;
    }
    if (count == lengths.length) {
      lengths = Arrays.copyOf(lengths, 2 * count + 1);
      slots = Arrays.copyOf(slots, 2 * lengths.length);
    }
    slots[2 * count] = first;
    slots[2 * count + 1] = second;
    lengths[count++] = length;
  }

  int holdPositions(double[] before, double[] positions) {
    int loose = Constraints.HELD;
    for (int sweep = 0; sweep <= settings.iterations(); sweep++) {
      loose = Constraints.HELD;
      for (int bond = 0; bond < count; bond++) {
        int i = 3 * slots[2 * bond];
        int j = 3 * slots[2 * bond + 1];
        double excess =
            Vectors.dotApart(positions, positions, i, j) - lengths[bond] * lengths[bond];
        if (!(Math.abs(excess) <= 2 * lengths[bond] * settings.tolerance())) {
          loose = slots[2 * bond + 1];
          pull(bond, excess / (2 * Vectors.dotApart(before, positions, i, j)), before, positions);
        }
      }
      if (loose == Constraints.HELD) {
        break;
      }
    }
    return loose;
  }

  /** Stops the stretching at some rates. */
  void project(double[] positions, double[] rates) {
    boolean loose = true;
    for (int sweep = 0; loose && sweep <= settings.iterations(); sweep++) {
      loose = false;
      for (int bond = 0; bond < count; bond++) {
        int i = 3 * slots[2 * bond];
        int j = 3 * slots[2 * bond + 1];
        double stretching = Vectors.dotApart(positions, rates, i, j);
        if (Math.abs(stretching) > settings.tolerance() / TIME_SCALE) {
          loose = true;
          pull(bond, stretching / (lengths[bond] * lengths[bond]), positions, rates);
        }
      }
    }
  }

  /** Closes a bond's ends by a fraction of a direction, and keeps their centre of mass. */
  private void pull(int bond, double fraction, double[] along, double[] moved) {
    int first = slots[2 * bond];
    int second = slots[2 * bond + 1];
    double strength = fraction / (inverseMass[first] + inverseMass[second]);
    double dx = along[3 * second] - along[3 * first];
    double dy = along[3 * second + 1] - along[3 * first + 1];
    double dz = along[3 * second + 2] - along[3 * first + 2];
    Vectors.add(moved, 3 * first, strength * inverseMass[first], dx, dy, dz);
    Vectors.add(moved, 3 * second, -strength * inverseMass[second], dx, dy, dz);
  }
}
