package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.Lanes.SPECIES;
import static dev.chareot.apps.internal.md.vector.Lanes.STRIDE;
import static dev.chareot.apps.internal.md.vector.Lanes.WIDTH;
import static java.util.Objects.requireNonNull;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.Forces;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.Range;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/**
 * A thread's buffer for one compute's forces on one patch, laid out as in {@link Lanes}. Only the
 * clusters that it touches mean anything.
 */
final class ClusterForces implements Forces {
  final Energies energies = new Energies();
  float[] components = {};
  private final double[] virial = new double[3];
  private @Nullable Snapshot patch;
  private Range range = Range.NEAR;
  private int atoms;
  private int[] touched = {};

  /** Starts afresh, for the clusters that begin at some slots. */
  ClusterForces clear(Snapshot next, int[] firstSlots, Range summedAs) {
    touched = firstSlots;
    patch = next;
    range = summedAs;
    atoms = next.count();
    int length = Lanes.length(atoms);
    if (components.length < length) {
      components = new float[length + length / 4];
    }
    FloatVector zero = FloatVector.zero(SPECIES);
    for (int first : touched) {
      int at = Lanes.bounded(Lanes.START + 3 * first);
      zero.intoArray(components, at);
      zero.intoArray(components, at + WIDTH);
      zero.intoArray(components, at + 2 * WIDTH);
    }
    Arrays.fill(virial, 0);
    energies.clear();
    return this;
  }

  /** Notes that these forces acted on an image of the patch. */
  void addVirialOfShift(double[] shift) {
    for (int axis = 0; axis < 3; axis++) {
      double total = 0;
      for (int i = 0; shift[axis] != 0 && i < touched.length; i++) {
        total += Lanes.sum(components, Lanes.START + 3 * touched[i] + axis * WIDTH);
      }
      virial[axis] += shift[axis] * total;
    }
  }

  /** Takes over the forces on the same clusters of an image of the patch. */
  void add(ClusterForces image) {
    for (int first : touched) {
      int at = Lanes.START + 3 * first;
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
      int at = Lanes.bounded(Lanes.START + 3 * first);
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
    sum.tally().addPotential(energies);
    sum.tally().addVirial(virial);
  }

  private void addCluster(long[] target, int first) {
    int end = Math.min(first + WIDTH, atoms);
    for (int slot = first, x = Lanes.START + 3 * first; slot < end; slot++, x++) {
      target[3 * slot] += (long) (components[x] * ForceSum.UNITS_PER_FORCE);
      target[3 * slot + 1] += (long) (components[x + WIDTH] * ForceSum.UNITS_PER_FORCE);
      target[3 * slot + 2] += (long) (components[x + 2 * WIDTH] * ForceSum.UNITS_PER_FORCE);
    }
  }

  private void addHugeCluster(ForceSum sum, long[] target, int first) {
    int end = Math.min(first + WIDTH, atoms);
    for (int slot = first, x = Lanes.START + 3 * first; slot < end; slot++, x++) {
      sum.add(target, slot, components[x], components[x + WIDTH], components[x + 2 * WIDTH]);
    }
  }
}
