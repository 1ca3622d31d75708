package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.Lanes.SPECIES;
import static dev.chareot.apps.internal.md.vector.Lanes.STRIDE;
import static dev.chareot.apps.internal.md.vector.Lanes.WIDTH;
import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.Forces;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.system.Energies;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/** A thread's buffer for one compute's forces on one patch, laid out as in {@link Lanes}. */
final class ClusterForces implements Forces {
  final Energies energies = new Energies();
  float[] components = {};
  private @Nullable Snapshot patch;
  private int atoms;

  void clear(Snapshot next) {
    patch = next;
    atoms = next.count();
    int length = Lanes.clusters(atoms) * STRIDE;
    if (components.length < length) {
      components = new float[length + length / 4];
    }
    Arrays.fill(components, 0, length, 0);
    energies.clear();
  }

  void push(int slot, double repulsion, double dx, double dy, double dz) {
    int place = Lanes.placeOf(slot);
    components[place] += (float) (repulsion * dx);
    components[place + WIDTH] += (float) (repulsion * dy);
    components[place + 2 * WIDTH] += (float) (repulsion * dz);
  }

  @Override
  public ForceSum emptySum() {
    return requireNonNull(patch).emptySum();
  }

  /**
   * A compute touches only the side of a patch that faces the other, so most clusters are skipped.
   */
  @Override
  public void addTo(ForceSum sum) {
    for (int first = 0; first < atoms; first += WIDTH) {
      int at = first * 3;
      FloatVector size =
          FloatVector.fromArray(SPECIES, components, at)
              .abs()
              .add(FloatVector.fromArray(SPECIES, components, at + WIDTH).abs())
              .add(FloatVector.fromArray(SPECIES, components, at + 2 * WIDTH).abs());
      if (!size.lt(ForceSum.MAX_FORCE).allTrue()) {
        sum.tally().markOverflow();
      } else if (!size.eq(0f).allTrue()) {
        addCluster(sum, first, at);
      }
    }
    sum.tally().addPotential(energies);
  }

  private void addCluster(ForceSum sum, int first, int at) {
    int lanes = Math.min(WIDTH, atoms - first);
    for (int lane = 0; lane < lanes; lane++) {
      int x = at + lane;
      sum.addChecked(first + lane, components[x], components[x + WIDTH], components[x + 2 * WIDTH]);
    }
  }
}
