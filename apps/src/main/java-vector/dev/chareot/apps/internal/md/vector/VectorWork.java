package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceWork;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One nonbonded compute on the vector kernel. It builds its list again before it can miss a pair.
 */
final class VectorWork implements ForceWork {
  /** A list with less room than this would be built nearly every step, in Å. */
  private static final double MIN_BUFFER = 1;

  /** More room than this lengthens a list by more than its rarer builds save. */
  private static final double MAX_BUFFER = 3;

  /** How fast the quickest atoms of two patches use up a buffer near room temperature, in Å/fs. */
  private static final double CLOSING_SPEED = 0.14;

  /** Covers the rounding of single-precision distances, in Å. */
  private static final double ROUNDING = 0.01;

  private static final ThreadLocal<List<ClusterForces>> BUFFERS =
      ThreadLocal.withInitial(() -> List.of(new ClusterForces(), new ClusterForces()));

  private final VectorKernel kernel;
  private final NonbondedModel field;
  private final ComputeSpec.Nonbonded spec;
  private final float[] offset = new float[3];
  private final double buffer;
  private final int stepsPerList;
  private final PairLoop loop;
  private final PairList list = new PairList();
  private @Nullable Basis basis;

  /** What the list was built from. */
  private record Basis(int firstStep, Landmark first, Landmark second) {}

  VectorWork(VectorKernel kernel, NonbondedModel field, ComputeSpec.Nonbonded spec) {
    this.kernel = kernel;
    this.field = field;
    this.spec = spec;
    double[] from = field.grid().centre(spec.first());
    double[] to = field.grid().centre(spec.second());
    for (int axis = 0; axis < 3; axis++) {
      offset[axis] = (float) (to[axis] + spec.shift()[axis] - from[axis]);
    }
    NonbondedSettings settings = field.settings();
    this.buffer =
        Math.max(MIN_BUFFER, Math.min(MAX_BUFFER, settings.pairListDistance() - settings.cutoff()));
    this.stepsPerList = (int) Math.max(1, buffer / (CLOSING_SPEED * field.timestepFs()));
    this.loop = new PairLoop(field.potential(), offset);
  }

  @Override
  public double evaluate(int step, List<Snapshot> inputs, boolean withEnergies, Sink sink) {
    int last = inputs.size() - 1;
    Clusters first = kernel.clustersAt(step, inputs.get(0));
    Clusters second = kernel.clustersAt(step, inputs.get(last));
    if (isStale(step, first, second)) {
      double reach = field.settings().cutoff() + buffer + ROUNDING;
      new PairSearch(field, spec, first, second, offset, reach, list).run();
      basis = new Basis(first.atoms.firstStep(), first.landmark(), second.landmark());
    }
    List<ClusterForces> forces = BUFFERS.get();
    for (int input = 0; input <= last; input++) {
      forces.get(input).clear(inputs.get(input));
    }
    addRows(first, forces.get(0), second, forces.get(last), withEnergies);
    addOverridden(first, forces.get(0), second, forces.get(last));
    for (int input = 0; input <= last; input++) {
      sink.accept(input, forces.get(input));
    }
    // About half of the lanes in a list hold a pair within the cutoff.
    return list.entryCount * (Lanes.WIDTH / 2.0);
  }

  /** A regular schedule keeps the load steady for balancers; the drift is what keeps pairs safe. */
  private boolean isStale(int step, Clusters first, Clusters second) {
    return basis == null
        || (step - first.atoms.firstStep()) % stepsPerList == 0
        || basis.firstStep() != first.atoms.firstStep()
        || basis.first().driftAt(step, first.positions)
                + basis.second().driftAt(step, second.positions)
            > buffer;
  }

  private void addRows(
      Clusters first,
      ClusterForces onFirst,
      Clusters second,
      ClusterForces onSecond,
      boolean withEnergies) {
    int from = 0;
    for (int row = 0; row < list.rowCount; row++) {
      int place = list.rows[2 * row];
      int to = list.rows[2 * row + 1];
      loop.addForces(
          first, onFirst.components, second, onSecond.components, place, list.entries, from, to);
      if (withEnergies) {
        loop.addEnergies(second, list.entries, from, to, onFirst.energies);
      }
      from = to;
    }
  }

  private void addOverridden(
      Clusters first, ClusterForces onFirst, Clusters second, ClusterForces onSecond) {
    double[] a = first.atoms.positions();
    double[] b = second.atoms.positions();
    for (int pair = 0; pair < list.overriddenCount; pair++) {
      int slot = list.overridden[2 * pair];
      int other = list.overridden[2 * pair + 1];
      double dx = spec.apart(a, slot, b, other, 0);
      double dy = spec.apart(a, slot, b, other, 1);
      double dz = spec.apart(a, slot, b, other, 2);
      double r2 = dx * dx + dy * dy + dz * dz;
      double repulsion =
          field.evaluate(first.atoms.ids()[slot], second.atoms.ids()[other], r2, onFirst.energies);
      onSecond.push(other, repulsion, dx, dy, dz);
      onFirst.push(slot, -repulsion, dx, dy, dz);
    }
  }
}
