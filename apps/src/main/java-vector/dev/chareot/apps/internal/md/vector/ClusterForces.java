package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static dev.chareot.apps.internal.md.vector.SimdLayout.STRIDE;
import static dev.chareot.apps.internal.md.vector.SimdLayout.WIDTH;
import static java.util.Objects.requireNonNull;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.chareot.apps.internal.md.forces.ForceRequest;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.PatchForces;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/**
 * A thread's buffer for one compute's forces on one patch, in the {@link SimdLayout}. Only the
 * clusters that the compute touches hold valid values.
 */
final class ClusterForces implements PatchForces {
  private static final VectorSpecies<Long> LONGS = SPECIES.withLanes(long.class);

  /** The low bits of a fixed-point force that {@link #FINE} supplies. */
  private static final int FINE_BITS = 16;

  /** Adding this to a small float leaves it in the sum's low bits, in fixed-point units. */
  private static final float FINE = 0x1.8p23f / ForceSum.UNITS_PER_FORCE;

  /** As {@link #FINE}, for the bits above the fine ones. */
  private static final float COARSE = FINE * (1 << FINE_BITS);

  /** Smaller forces leave the exponent of {@link #COARSE} as it is. */
  private static final float MAX_VECTOR_FORCE = COARSE / 4;

  /** What the bits of the two constants themselves come to. */
  private static final long BIAS =
      ((long) Float.floatToIntBits(COARSE) << FINE_BITS) + Float.floatToIntBits(FINE);

  private static final long LOW_HALF = 0xFFFF_FFFFL;

  final PotentialEnergies energies = new PotentialEnergies();
  float[] components = {};
  private final double[] virial = new double[3];
  private @Nullable PatchPositions patch;
  private ForceRange range = ForceRange.SHORT_RANGE;
  private int atoms;

  /** Whether this step has a virial, and perhaps energies. */
  private boolean measured;

  private int[] touched = {};
  private int touchedCount;

  /**
   * Resets the buffer for one of a list's two patches, zeroing the clusters that the list touches.
   */
  ClusterForces clear(
      PatchPositions next,
      PairList list,
      PairList.Side side,
      ForceRange summedAs,
      ForceRequest request) {
    if (touched.length < list.touchedCount(side)) {
      touched = new int[2 * list.touchedCount(side)];
    }
    touchedCount = list.touchedCount(side);
    System.arraycopy(list.values, list.firstTouched(side), touched, 0, touchedCount);
    patch = next;
    range = summedAs;
    atoms = next.count();
    int length = SimdLayout.length(atoms);
    if (components.length < length) {
      components = new float[length + length / 4];
    }
    FloatVector zero = FloatVector.zero(SPECIES);
    for (int i = 0; i < touchedCount; i++) {
      int first = touched[i];
      int at = SimdLayout.bounded(SimdLayout.START + 3 * first);
      zero.intoArray(components, at);
      zero.intoArray(components, at + WIDTH);
      zero.intoArray(components, at + 2 * WIDTH);
    }
    measured = request.virial();
    if (measured) {
      Arrays.fill(virial, 0);
      energies.clear();
    }
    return this;
  }

  /** Adds the virial that arises because these forces acted on a shifted image of the patch. */
  void addVirialOfShift(double[] shift) {
    for (int axis = 0; axis < 3; axis++) {
      double total = 0;
      for (int i = 0; shift[axis] != 0 && i < touchedCount; i++) {
        total += SimdLayout.sum(components, SimdLayout.START + 3 * touched[i] + axis * WIDTH);
      }
      virial[axis] += shift[axis] * total;
    }
  }

  /**
   * Adds the forces on the same clusters of a periodic image of the patch, and takes its virial.
   */
  void add(ClusterForces image) {
    for (int i = 0; i < touchedCount; i++) {
      int first = touched[i];
      int at = SimdLayout.START + 3 * first;
      for (int lane = at; lane < at + STRIDE; lane++) {
        components[lane] += image.components[lane];
      }
    }
    System.arraycopy(image.virial, 0, virial, 0, virial.length);
  }

  @Override
  public ForceSum emptySum() {
    return requireNonNull(patch).emptySum();
  }

  @Override
  public void addTo(ForceSum sum) {
    long[] target = sum.components(range);
    int nextAxis = sum.indexOf(0, 1);
    int oddSlots = sum.indexOf(1, 0);
    for (int i = 0; i < touchedCount; i++) {
      int first = touched[i];
      if (first + WIDTH > atoms
          || !addCluster(first, target, sum.indexOf(first, 0), oddSlots, nextAxis)) {
        addByAtom(sum, target, first);
      }
    }
    if (measured) {
      sum.energySum().addPotential(energies);
      sum.energySum().addVirial(virial);
    }
  }

  /**
   * Adds a cluster's forces in fixed point, unless one is too large, and returns whether it did.
   * JDK 17 has no vector instruction that turns floats into longs, so each is rounded to a coarse
   * and a fine part, whose bits are then joined.
   */
  private boolean addCluster(int first, long[] target, int start, int oddSlots, int nextAxis) {
    float[] forces = components;
    int at = SimdLayout.bounded(SimdLayout.START + 3 * first);
    FloatVector size =
        fromArray(SPECIES, forces, at)
            .abs()
            .add(fromArray(SPECIES, forces, at + WIDTH).abs())
            .add(fromArray(SPECIES, forces, at + 2 * WIDTH).abs());
    if (!size.lt(MAX_VECTOR_FORCE).allTrue()) {
      return false;
    }
    for (int axis = 0; axis < 3; axis++) {
      int even = SimdLayout.bounded(start + axis * nextAxis);
      int odd = SimdLayout.bounded(even + oddSlots);
      FloatVector force = fromArray(SPECIES, forces, at + axis * WIDTH);
      FloatVector rounded = force.add(COARSE);
      LongVector coarse = rounded.reinterpretAsLongs();
      LongVector fine = force.sub(rounded.sub(COARSE)).add(FINE).reinterpretAsLongs();
      coarse
          .and(LOW_HALF)
          .lanewise(VectorOperators.LSHL, FINE_BITS)
          .add(fine.and(LOW_HALF))
          .sub(BIAS)
          .add(LongVector.fromArray(LONGS, target, even))
          .intoArray(target, even);
      coarse
          .lanewise(VectorOperators.LSHR, Integer.SIZE)
          .lanewise(VectorOperators.LSHL, FINE_BITS)
          .add(fine.lanewise(VectorOperators.LSHR, Integer.SIZE))
          .sub(BIAS)
          .add(LongVector.fromArray(LONGS, target, odd))
          .intoArray(target, odd);
    }
    return true;
  }

  private void addByAtom(ForceSum sum, long[] target, int first) {
    int end = Math.min(first + WIDTH, atoms);
    for (int slot = first, x = SimdLayout.START + 3 * first; slot < end; slot++, x++) {
      sum.add(target, slot, components[x], components[x + WIDTH], components[x + 2 * WIDTH]);
    }
  }
}
