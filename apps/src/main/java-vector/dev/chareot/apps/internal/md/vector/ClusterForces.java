package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static dev.chareot.apps.internal.md.vector.SimdLayout.STRIDE;
import static dev.chareot.apps.internal.md.vector.SimdLayout.WIDTH;
import static java.util.Objects.requireNonNull;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.PatchForces;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/**
 * A thread's buffer for one compute's forces on one patch, in the {@link SimdLayout}. Only the
 * clusters that the compute touches hold valid values.
 */
final class ClusterForces implements PatchForces {
  final PotentialEnergies energies = new PotentialEnergies();
  float[] components = {};
  private final double[] virial = new double[3];
  private @Nullable PatchPositions patch;
  private ForceRange range = ForceRange.SHORT_RANGE;
  private int atoms;
  private int[] touched = {};

  /** Resets the buffer for a patch, zeroing the clusters that start at {@code firstSlots}. */
  ClusterForces clear(PatchPositions next, int[] firstSlots, ForceRange summedAs) {
    touched = firstSlots;
    patch = next;
    range = summedAs;
    atoms = next.count();
    int length = SimdLayout.length(atoms);
    if (components.length < length) {
      components = new float[length + length / 4];
    }
    FloatVector zero = FloatVector.zero(SPECIES);
    for (int first : touched) {
      int at = SimdLayout.bounded(SimdLayout.START + 3 * first);
      zero.intoArray(components, at);
      zero.intoArray(components, at + WIDTH);
      zero.intoArray(components, at + 2 * WIDTH);
    }
    Arrays.fill(virial, 0);
    energies.clear();
    return this;
  }

  /** Adds the virial that arises because these forces acted on a shifted image of the patch. */
  void addVirialOfShift(double[] shift) {
    for (int axis = 0; axis < 3; axis++) {
      double total = 0;
      for (int i = 0; shift[axis] != 0 && i < touched.length; i++) {
        total += SimdLayout.sum(components, SimdLayout.START + 3 * touched[i] + axis * WIDTH);
      }
      virial[axis] += shift[axis] * total;
    }
  }

  /**
   * Adds the forces on the same clusters of a periodic image of the patch, and takes its virial.
   */
  void add(ClusterForces image) {
    for (int first : touched) {
      int at = SimdLayout.START + 3 * first;
      for (int i = at; i < at + STRIDE; i++) {
        components[i] += image.components[i];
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
    for (int first : touched) {
      int at = SimdLayout.bounded(SimdLayout.START + 3 * first);
      FloatVector size =
          fromArray(SPECIES, components, at)
              .abs()
              .add(fromArray(SPECIES, components, at + WIDTH).abs())
              .add(fromArray(SPECIES, components, at + 2 * WIDTH).abs());
      if (!size.lt(ForceSum.MAX_FORCE).allTrue()) {
        addHugeCluster(sum, target, first);
      } else if (!size.eq(0f).allTrue()) {
        addCluster(target, first);
      }
    }
    sum.energySum().addPotential(energies);
    sum.energySum().addVirial(virial);
  }

  private void addCluster(long[] target, int first) {
    int end = Math.min(first + WIDTH, atoms);
    for (int slot = first, x = SimdLayout.START + 3 * first; slot < end; slot++, x++) {
      target[3 * slot] += (long) (components[x] * ForceSum.UNITS_PER_FORCE);
      target[3 * slot + 1] += (long) (components[x + WIDTH] * ForceSum.UNITS_PER_FORCE);
      target[3 * slot + 2] += (long) (components[x + 2 * WIDTH] * ForceSum.UNITS_PER_FORCE);
    }
  }

  private void addHugeCluster(ForceSum sum, long[] target, int first) {
    int end = Math.min(first + WIDTH, atoms);
    for (int slot = first, x = SimdLayout.START + 3 * first; slot < end; slot++, x++) {
      sum.add(target, slot, components[x], components[x + WIDTH], components[x + 2 * WIDTH]);
    }
  }
}
