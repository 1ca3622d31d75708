package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.Lanes.SPECIES;
import static dev.chareot.apps.internal.md.vector.Lanes.STRIDE;
import static dev.chareot.apps.internal.md.vector.Lanes.WIDTH;

import dev.chareot.apps.internal.md.nonbonded.PairPotential;
import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * The inner loop: one atom against its near clusters, with the formula of {@link PairPotential}. It
 * is one long method because a vector that crosses a call which is not inlined gets boxed, and
 * HotSpot's budget for inlining here does not stretch even to a helper for loads.
 */
final class PairLoop {
  /** For each mask, what to add to each lane's r² to push the lanes left out past any cutoff. */
  private static final float[] PENALTIES = new float[Lanes.MASKS * WIDTH];

  private static final float LEFT_OUT = 1e12f;

  static {
    for (int i = 0; i < PENALTIES.length; i++) {
      int mask = i / WIDTH;
      int lane = i % WIDTH;
      PENALTIES[i] = ((mask >> lane) & 1) * LEFT_OUT;
    }
  }

  // Places in the table of operands, each a vector with one value in all its lanes.
  private static final int ZERO = 0;
  private static final int ONE = WIDTH;
  private static final int TWO = 2 * WIDTH;
  private static final int THREE = 3 * WIDTH;
  private static final int CUTOFF = 4 * WIDTH;
  private static final int SWITCH_START = 5 * WIDTH;
  private static final int SWITCH_FALL = 6 * WIDTH;
  private static final int SHIFT_FALL = 7 * WIDTH;
  private static final int SHIFT_TERM = 8 * WIDTH;
  private static final int CHARGE = 9 * WIDTH;
  private static final int HALF_RMIN = 10 * WIDTH;
  private static final int ROOT_DEPTH = 11 * WIDTH;
  private static final int X = 12 * WIDTH;
  private static final int Y = 13 * WIDTH;
  private static final int Z = 14 * WIDTH;
  private static final int SUMS = 15 * WIDTH;

  /**
   * The loop needs more operands than AVX2 has registers, and HotSpot stores and reloads spilled
   * ones on every turn. Read from an array, each costs a load that folds into its instruction.
   */
  private final float[] table = new float[SUMS + 3 * WIDTH];

  private final float[] offset;
  private final float coulomb;

  PairLoop(PairPotential potential, float[] offset) {
    this.offset = offset;
    this.coulomb = (float) potential.coulomb();
    fill(ONE, 1);
    fill(TWO, 2);
    fill(THREE, 3);
    fill(CUTOFF, potential.cutoffSquared());
    fill(SWITCH_START, potential.switchOffset());
    fill(SWITCH_FALL, -potential.switchSlope());
    fill(SHIFT_FALL, -potential.shiftSlope());
    fill(SHIFT_TERM, 3 * potential.shiftSlope());
  }

  /** Adds the forces between the first patch's atom at a place and a run of list entries. */
  void addForces(
      Clusters first,
      float[] firstForces,
      Clusters second,
      float[] forces,
      int place,
      int[] entries,
      int from,
      int to) {
    float[] t = table;
    FloatVector.broadcast(SPECIES, first.positions[place] - offset[0]).intoArray(t, X);
    FloatVector.broadcast(SPECIES, first.positions[place + WIDTH] - offset[1]).intoArray(t, Y);
    FloatVector.broadcast(SPECIES, first.positions[place + 2 * WIDTH] - offset[2]).intoArray(t, Z);
    FloatVector.broadcast(SPECIES, coulomb * first.parameters[place]).intoArray(t, CHARGE);
    FloatVector.broadcast(SPECIES, first.parameters[place + WIDTH]).intoArray(t, HALF_RMIN);
    FloatVector.broadcast(SPECIES, 12 * first.parameters[place + 2 * WIDTH])
        .intoArray(t, ROOT_DEPTH);
    float[] positions = second.positions;
    float[] parameters = second.parameters;
    FloatVector sumX = FloatVector.zero(SPECIES);
    FloatVector sumY = sumX;
    FloatVector sumZ = sumX;
    for (int i = from; i < to; i++) {
      int at = (entries[i] >>> PairList.MASK_BITS) * STRIDE;
      FloatVector penalty =
          FloatVector.fromArray(SPECIES, PENALTIES, (entries[i] & PairList.MASK) * WIDTH);
      FloatVector dx =
          FloatVector.fromArray(SPECIES, positions, at).sub(FloatVector.fromArray(SPECIES, t, X));
      FloatVector dy =
          FloatVector.fromArray(SPECIES, positions, at + WIDTH)
              .sub(FloatVector.fromArray(SPECIES, t, Y));
      FloatVector dz =
          FloatVector.fromArray(SPECIES, positions, at + 2 * WIDTH)
              .sub(FloatVector.fromArray(SPECIES, t, Z));
      FloatVector r2 = dx.fma(dx, dy.fma(dy, dz.fma(dz, penalty)));
      FloatVector one = FloatVector.fromArray(SPECIES, t, ONE);
      FloatVector inverse2 = one.div(r2);

      FloatVector rmin =
          FloatVector.fromArray(SPECIES, parameters, at + WIDTH)
              .add(FloatVector.fromArray(SPECIES, t, HALF_RMIN));
      FloatVector ratio2 = rmin.mul(rmin).mul(inverse2);
      FloatVector ratio6 = ratio2.mul(ratio2).mul(ratio2);
      FloatVector depth =
          FloatVector.fromArray(SPECIES, parameters, at + 2 * WIDTH)
              .mul(FloatVector.fromArray(SPECIES, t, ROOT_DEPTH));
      FloatVector unclamped =
          r2.fma(
              FloatVector.fromArray(SPECIES, t, SWITCH_FALL),
              FloatVector.fromArray(SPECIES, t, SWITCH_START));
      FloatVector s = one.blend(unclamped, unclamped.lt(one));
      FloatVector plain =
          FloatVector.fromArray(SPECIES, t, THREE)
              .sub(s.add(s))
              .mul(s)
              .mul(inverse2)
              .mul(ratio6.sub(one));
      FloatVector switching = s.sub(one).mul(FloatVector.fromArray(SPECIES, t, SWITCH_FALL));
      FloatVector vdw =
          switching
              .fma(ratio6.sub(FloatVector.fromArray(SPECIES, t, TWO)), plain)
              .mul(depth.mul(s).mul(ratio6));

      FloatVector charges =
          FloatVector.fromArray(SPECIES, parameters, at)
              .mul(FloatVector.fromArray(SPECIES, t, CHARGE));
      FloatVector shift = r2.fma(FloatVector.fromArray(SPECIES, t, SHIFT_FALL), one);
      FloatVector elect =
          charges.mul(shift).mul(inverse2.add(FloatVector.fromArray(SPECIES, t, SHIFT_TERM)));
      FloatVector repulsion =
          FloatVector.fromArray(SPECIES, t, ZERO)
              .blend(
                  elect.fma(inverse2.sqrt(), vdw),
                  r2.lt(FloatVector.fromArray(SPECIES, t, CUTOFF)));

      sumX = repulsion.fma(dx, sumX);
      sumY = repulsion.fma(dy, sumY);
      sumZ = repulsion.fma(dz, sumZ);
      repulsion.fma(dx, FloatVector.fromArray(SPECIES, forces, at)).intoArray(forces, at);
      repulsion
          .fma(dy, FloatVector.fromArray(SPECIES, forces, at + WIDTH))
          .intoArray(forces, at + WIDTH);
      repulsion
          .fma(dz, FloatVector.fromArray(SPECIES, forces, at + 2 * WIDTH))
          .intoArray(forces, at + 2 * WIDTH);
    }
    sumX.intoArray(t, SUMS);
    sumY.intoArray(t, SUMS + WIDTH);
    sumZ.intoArray(t, SUMS + 2 * WIDTH);
    // Not reduceLanes, whose order may change when the method is compiled.
    float x = 0;
    float y = 0;
    float z = 0;
    for (int lane = SUMS; lane < SUMS + WIDTH; lane++) {
      x += t[lane];
      y += t[lane + WIDTH];
      z += t[lane + 2 * WIDTH];
    }
    firstForces[place] -= x;
    firstForces[place + WIDTH] -= y;
    firstForces[place + 2 * WIDTH] -= z;
  }

  /**
   * Energies are wanted in few steps, so they have a loop of their own. It follows {@link
   * #addForces} for the same atom, whose operands it finds in the table.
   */
  void addEnergies(Clusters second, int[] entries, int from, int to, Energies energies) {
    float[] t = table;
    FloatVector vdwSum = FloatVector.zero(SPECIES);
    FloatVector electSum = vdwSum;
    for (int i = from; i < to; i++) {
      int at = (entries[i] >>> PairList.MASK_BITS) * STRIDE;
      FloatVector penalty =
          FloatVector.fromArray(SPECIES, PENALTIES, (entries[i] & PairList.MASK) * WIDTH);
      FloatVector dx =
          FloatVector.fromArray(SPECIES, second.positions, at)
              .sub(FloatVector.fromArray(SPECIES, t, X));
      FloatVector dy =
          FloatVector.fromArray(SPECIES, second.positions, at + WIDTH)
              .sub(FloatVector.fromArray(SPECIES, t, Y));
      FloatVector dz =
          FloatVector.fromArray(SPECIES, second.positions, at + 2 * WIDTH)
              .sub(FloatVector.fromArray(SPECIES, t, Z));
      FloatVector r2 = dx.fma(dx, dy.fma(dy, dz.fma(dz, penalty)));
      VectorMask<Float> inside = r2.lt(FloatVector.fromArray(SPECIES, t, CUTOFF));
      FloatVector one = FloatVector.fromArray(SPECIES, t, ONE);
      FloatVector inverse2 = one.div(r2);
      FloatVector rmin =
          FloatVector.fromArray(SPECIES, second.parameters, at + WIDTH)
              .add(FloatVector.fromArray(SPECIES, t, HALF_RMIN));
      FloatVector ratio2 = rmin.mul(rmin).mul(inverse2);
      FloatVector ratio6 = ratio2.mul(ratio2).mul(ratio2);
      FloatVector unclamped =
          r2.fma(
              FloatVector.fromArray(SPECIES, t, SWITCH_FALL),
              FloatVector.fromArray(SPECIES, t, SWITCH_START));
      FloatVector s = one.blend(unclamped, unclamped.lt(one));
      FloatVector switched = FloatVector.fromArray(SPECIES, t, THREE).sub(s.add(s)).mul(s.mul(s));
      FloatVector vdw =
          FloatVector.fromArray(SPECIES, t, ZERO)
              .blend(
                  switched.mul(ratio6.mul(ratio6.sub(FloatVector.fromArray(SPECIES, t, TWO)))),
                  inside);
      FloatVector shift = r2.fma(FloatVector.fromArray(SPECIES, t, SHIFT_FALL), one);
      FloatVector elect =
          FloatVector.fromArray(SPECIES, t, ZERO)
              .blend(shift.mul(shift).mul(inverse2.sqrt()), inside);
      vdwSum = vdw.fma(FloatVector.fromArray(SPECIES, second.parameters, at + 2 * WIDTH), vdwSum);
      electSum = elect.fma(FloatVector.fromArray(SPECIES, second.parameters, at), electSum);
    }
    vdwSum.intoArray(t, SUMS);
    electSum.intoArray(t, SUMS + WIDTH);
    double vdw = 0;
    double elect = 0;
    for (int lane = SUMS; lane < SUMS + WIDTH; lane++) {
      vdw += t[lane];
      elect += t[lane + WIDTH];
    }
    energies.add(EnergyTerm.VDW, vdw * t[ROOT_DEPTH] / 12);
    energies.add(EnergyTerm.ELECT, elect * t[CHARGE]);
  }

  private void fill(int operand, double value) {
    Arrays.fill(table, operand, operand + WIDTH, (float) value);
  }
}
