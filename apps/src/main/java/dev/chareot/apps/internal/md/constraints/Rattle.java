package dev.chareot.apps.internal.md.constraints;

import dev.chareot.apps.internal.md.system.RigidBondSettings;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;

/** Andersen's RATTLE: corrects one bond at a time, and sweeps until all are within tolerance. */
final class Rattle {
  /** A bond's rate of stretching may change its length by the tolerance in this time, in fs. */
  private static final double TIME_SCALE = 10;

  private final RigidBondSettings settings;
  private final double[] inverseMass;
  private int[] slots = {};
  private double[] lengths = {};
  private int count;

  Rattle(RigidBondSettings settings, double[] inverseMass) {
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

  int constrainPositions(double[] before, double[] positions) {
    int unconverged = ConstraintSolver.CONVERGED;
    for (int sweep = 0; sweep <= settings.iterations(); sweep++) {
      unconverged = ConstraintSolver.CONVERGED;
      for (int bond = 0; bond < count; bond++) {
        int i = 3 * slots[2 * bond];
        int j = 3 * slots[2 * bond + 1];
        double excess =
            VectorMath.dotOfDifferences(positions, positions, i, j) - lengths[bond] * lengths[bond];
        if (!(Math.abs(excess) <= 2 * lengths[bond] * settings.tolerance())) {
          unconverged = slots[2 * bond + 1];
          correctBond(
              bond,
              excess / (2 * VectorMath.dotOfDifferences(before, positions, i, j)),
              before,
              positions);
        }
      }
      if (unconverged == ConstraintSolver.CONVERGED) {
        break;
      }
    }
    return unconverged;
  }

  /** Removes from the rates the components that would stretch a bond. */
  void project(double[] positions, double[] rates) {
    boolean unconverged = true;
    for (int sweep = 0; unconverged && sweep <= settings.iterations(); sweep++) {
      unconverged = false;
      for (int bond = 0; bond < count; bond++) {
        int i = 3 * slots[2 * bond];
        int j = 3 * slots[2 * bond + 1];
        double stretching = VectorMath.dotOfDifferences(positions, rates, i, j);
        if (Math.abs(stretching) > settings.tolerance() / TIME_SCALE) {
          unconverged = true;
          correctBond(bond, stretching / (lengths[bond] * lengths[bond]), positions, rates);
        }
      }
    }
  }

  /**
   * Moves a bond's ends towards each other by a fraction of its vector in {@code along}, without
   * moving their centre of mass.
   */
  private void correctBond(int bond, double fraction, double[] along, double[] moved) {
    int first = slots[2 * bond];
    int second = slots[2 * bond + 1];
    double strength = fraction / (inverseMass[first] + inverseMass[second]);
    double dx = along[3 * second] - along[3 * first];
    double dy = along[3 * second + 1] - along[3 * first + 1];
    double dz = along[3 * second + 2] - along[3 * first + 2];
    VectorMath.add(moved, 3 * first, strength * inverseMass[first], dx, dy, dz);
    VectorMath.add(moved, 3 * second, -strength * inverseMass[second], dx, dy, dz);
  }
}
