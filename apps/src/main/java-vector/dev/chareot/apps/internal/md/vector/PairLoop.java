package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.Lanes.SPECIES;
import static dev.chareot.apps.internal.md.vector.Lanes.STRIDE;
import static dev.chareot.apps.internal.md.vector.Lanes.WIDTH;

import dev.chareot.apps.internal.md.nonbonded.PairPotential;
import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * The inner loop: one atom against its near clusters, with the formula of {@link PairPotential}. It
 * is one long method because a vector that crosses a call which is not inlined gets boxed.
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

  private final float[] offset;
  private final float cutoffSquared;
  private final float switchOffset;
  private final float switchSlope;
  private final float shiftSlope;
  private final float coulomb;
  private final float[] lanes = new float[WIDTH * 3];

  PairLoop(PairPotential potential, float[] offset) {
    this.offset = offset;
    this.cutoffSquared = (float) potential.cutoffSquared();
    this.switchOffset = (float) potential.switchOffset();
    this.switchSlope = (float) potential.switchSlope();
    this.shiftSlope = (float) potential.shiftSlope();
    this.coulomb = (float) potential.coulomb();
  }

  void addForces(
      Clusters first,
      float[] firstForces,
      Clusters second,
      float[] forces,
      int place,
      int[] entries,
      int from,
      int to) {
    FloatVector x = FloatVector.broadcast(SPECIES, first.positions[place] - offset[0]);
    FloatVector y = FloatVector.broadcast(SPECIES, first.positions[place + WIDTH] - offset[1]);
    FloatVector z = FloatVector.broadcast(SPECIES, first.positions[place + 2 * WIDTH] - offset[2]);
    FloatVector charge = FloatVector.broadcast(SPECIES, coulomb * first.parameters[place]);
    FloatVector halfRmin = FloatVector.broadcast(SPECIES, first.parameters[place + WIDTH]);
    FloatVector rootDepth =
        FloatVector.broadcast(SPECIES, 12 * first.parameters[place + 2 * WIDTH]);
    FloatVector zero = FloatVector.zero(SPECIES);
    FloatVector one = FloatVector.broadcast(SPECIES, 1f);
    FloatVector minusTwo = FloatVector.broadcast(SPECIES, -2f);
    FloatVector three = FloatVector.broadcast(SPECIES, 3f);
    FloatVector cutoff = FloatVector.broadcast(SPECIES, cutoffSquared);
    FloatVector switchStart = FloatVector.broadcast(SPECIES, switchOffset);
    FloatVector switchFall = FloatVector.broadcast(SPECIES, -switchSlope);
    FloatVector shiftFall = FloatVector.broadcast(SPECIES, -shiftSlope);
    FloatVector shiftTerm = FloatVector.broadcast(SPECIES, 3 * shiftSlope);
    float[] positions = second.positions;
    float[] parameters = second.parameters;
    FloatVector sumX = zero;
    FloatVector sumY = zero;
    FloatVector sumZ = zero;
    for (int i = from; i < to; i++) {
      int at = (entries[i] >>> PairList.MASK_BITS) * STRIDE;
      FloatVector penalty =
          FloatVector.fromArray(SPECIES, PENALTIES, (entries[i] & PairList.MASK) * WIDTH);
      FloatVector dx = FloatVector.fromArray(SPECIES, positions, at).sub(x);
      FloatVector dy = FloatVector.fromArray(SPECIES, positions, at + WIDTH).sub(y);
      FloatVector dz = FloatVector.fromArray(SPECIES, positions, at + 2 * WIDTH).sub(z);
      FloatVector r2 = dx.fma(dx, dy.fma(dy, dz.fma(dz, penalty)));
      FloatVector inverse2 = one.div(r2);

      FloatVector rmin = FloatVector.fromArray(SPECIES, parameters, at + WIDTH).add(halfRmin);
      FloatVector ratio2 = rmin.mul(rmin).mul(inverse2);
      FloatVector ratio6 = ratio2.mul(ratio2).mul(ratio2);
      FloatVector depth = FloatVector.fromArray(SPECIES, parameters, at + 2 * WIDTH).mul(rootDepth);
      FloatVector unclamped = r2.fma(switchFall, switchStart);
      FloatVector s = one.blend(unclamped, unclamped.lt(one));
      FloatVector plain = s.fma(minusTwo, three).mul(s).mul(inverse2).mul(ratio6.sub(one));
      FloatVector switching = s.sub(one).mul(switchFall);
      FloatVector vdw = switching.fma(ratio6.add(minusTwo), plain).mul(depth.mul(s).mul(ratio6));

      FloatVector charges = FloatVector.fromArray(SPECIES, parameters, at).mul(charge);
      FloatVector elect = charges.mul(r2.fma(shiftFall, one)).mul(inverse2.add(shiftTerm));
      FloatVector repulsion = zero.blend(elect.fma(inverse2.sqrt(), vdw), r2.lt(cutoff));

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
    sumX.intoArray(lanes, 0);
    sumY.intoArray(lanes, WIDTH);
    sumZ.intoArray(lanes, 2 * WIDTH);
    firstForces[place] -= sumOfLanes(0);
    firstForces[place + WIDTH] -= sumOfLanes(WIDTH);
    firstForces[place + 2 * WIDTH] -= sumOfLanes(2 * WIDTH);
  }

  /** Energies are wanted in few steps, so they have a loop of their own. */
  void addEnergies(
      Clusters first,
      Clusters second,
      int place,
      int[] entries,
      int from,
      int to,
      Energies energies) {
    float x = first.positions[place] - offset[0];
    float y = first.positions[place + WIDTH] - offset[1];
    float z = first.positions[place + 2 * WIDTH] - offset[2];
    float halfRmin = first.parameters[place + WIDTH];
    FloatVector zero = FloatVector.zero(SPECIES);
    FloatVector one = FloatVector.broadcast(SPECIES, 1f);
    FloatVector vdwSum = zero;
    FloatVector electSum = zero;
    for (int i = from; i < to; i++) {
      int at = (entries[i] >>> PairList.MASK_BITS) * STRIDE;
      FloatVector penalty =
          FloatVector.fromArray(SPECIES, PENALTIES, (entries[i] & PairList.MASK) * WIDTH);
      FloatVector dx = FloatVector.fromArray(SPECIES, second.positions, at).sub(x);
      FloatVector dy = FloatVector.fromArray(SPECIES, second.positions, at + WIDTH).sub(y);
      FloatVector dz = FloatVector.fromArray(SPECIES, second.positions, at + 2 * WIDTH).sub(z);
      FloatVector r2 = dx.fma(dx, dy.fma(dy, dz.fma(dz, penalty)));
      VectorMask<Float> inside = r2.lt(cutoffSquared);
      FloatVector inverse2 = one.div(r2);
      FloatVector rmin =
          FloatVector.fromArray(SPECIES, second.parameters, at + WIDTH).add(halfRmin);
      FloatVector ratio2 = rmin.mul(rmin).mul(inverse2);
      FloatVector ratio6 = ratio2.mul(ratio2).mul(ratio2);
      FloatVector unclamped = r2.mul(-switchSlope).add(switchOffset);
      FloatVector s = one.blend(unclamped, unclamped.lt(one));
      FloatVector vdw = s.mul(-2f).add(3f).mul(s.mul(s)).mul(ratio6.mul(ratio6.sub(2f)));
      FloatVector shift = r2.mul(-shiftSlope).add(one);
      FloatVector elect = shift.mul(shift).mul(inverse2.sqrt());
      vdwSum =
          zero.blend(vdw, inside)
              .fma(FloatVector.fromArray(SPECIES, second.parameters, at + 2 * WIDTH), vdwSum);
      electSum =
          zero.blend(elect, inside)
              .fma(FloatVector.fromArray(SPECIES, second.parameters, at), electSum);
    }
    vdwSum.intoArray(lanes, 0);
    electSum.intoArray(lanes, WIDTH);
    energies.add(EnergyTerm.VDW, (double) first.parameters[place + 2 * WIDTH] * sumOfLanes(0));
    energies.add(EnergyTerm.ELECT, (double) coulomb * first.parameters[place] * sumOfLanes(WIDTH));
  }

  /** Not {@code reduceLanes}, whose order may change when the method is compiled. */
  private float sumOfLanes(int start) {
    float even = lanes[start];
    float odd = lanes[start + 1];
    for (int lane = 2; lane < WIDTH; lane += 2) {
      even += lanes[start + lane];
      odd += lanes[start + lane + 1];
    }
    return even + odd;
  }
}
