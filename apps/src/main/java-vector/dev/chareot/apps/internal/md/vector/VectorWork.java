package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.Demand;
import dev.chareot.apps.internal.md.forces.ForceWork;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.system.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One nonbonded compute on the vector kernel. It builds its list again before it can miss a pair.
 */
final class VectorWork implements ForceWork {
  /** A list with less room than this would be built nearly every step, in Å. */
  private static final double MIN_BUFFER = 1;

  /** More room than this lengthens a list by more than its rarer builds save. */
  private static final double MAX_BUFFER = 2.2;

  /** How fast the quickest atoms of two patches use up a buffer near room temperature, in Å/fs. */
  private static final double CLOSING_SPEED = 0.11;

  /** Covers the rounding of single-precision distances, in Å. */
  private static final double ROUNDING = 0.01;

  private static final ThreadLocal<Scratch> SCRATCH =
      ThreadLocal.withInitial(
          () -> new Scratch(new Batch(), new ClusterForces(), new ClusterForces()));

  private final VectorKernel kernel;
  private final NonbondedModel field;
  private final PairForms forms;
  private final ComputeSpec.Nonbonded spec;
  private final double buffer;

  private final PairList list = new PairList();
  private @Nullable Basis basis;

  private record Scratch(Batch batch, ClusterForces onFirst, ClusterForces onSecond) {}

  /** What the list was built from. */
  private record Basis(PatchPair pair, Landmark first, Landmark second) {}

  VectorWork(
      VectorKernel kernel, NonbondedModel field, PairForms forms, ComputeSpec.Nonbonded spec) {
    this.kernel = kernel;
    this.field = field;
    this.forms = forms;
    this.spec = spec;
    this.buffer = Math.max(MIN_BUFFER, Math.min(MAX_BUFFER, CLOSING_SPEED * field.cycleFs()));
  }

  @Override
  public Range range() {
    return Range.NEAR;
  }

  @Override
  public double evaluate(int step, List<Snapshot> inputs, Demand demand, Sink sink) {
    int last = inputs.size() - 1;
    PatchPair pair =
        new PatchPair(
            spec,
            kernel.clustersAt(step, inputs.get(0)),
            kernel.clustersAt(step, inputs.get(last)));
    if (isStale(step, pair)) {
      double reach = field.settings().cutoff() + buffer + ROUNDING;
      new PairSearch(field, spec, pair, reach, list).run();
      basis = new Basis(pair, pair.first.landmark(), pair.second.landmark());
    }
    Scratch scratch = SCRATCH.get();
    ClusterForces onFirst =
        scratch.onFirst().clear(inputs.get(0), list.touchedFirst, field.range());
    ClusterForces onSecond =
        spec.within()
            ? onFirst
            : scratch.onSecond().clear(inputs.get(last), list.touchedSecond, field.range());
    int entries = addBatches(pair, scratch.batch(), onFirst, onSecond, demand.energies());
    if (demand.virial()) {
      onSecond.addVirialOfShift(pair.shift);
    }
    if (last == 0 && !spec.within()) {
      onFirst.add(onSecond);
    }
    sink.accept(0, onFirst);
    if (last > 0) {
      sink.accept(last, onSecond);
    }
    // About half of the lanes that are worked out hold a pair within the cutoff.
    return entries * (Batch.ATOMS * Lanes.WIDTH / 2.0);
  }

  /** The buffer usually lasts a cycle; the drift is what keeps pairs safe. */
  private boolean isStale(int step, PatchPair pair) {
    int firstStep = pair.first.atoms.firstStep();
    return basis == null
        || basis.pair().first.atoms.firstStep() != firstStep
        || basis.first().driftAt(step, pair.first.positions)
                + basis.second().driftAt(step, pair.second.positions)
                + pair.slipSince(basis.pair())
            > buffer;
  }

  /** Returns the number of entries that had a pair within the cutoff. */
  private int addBatches(
      PatchPair pair,
      Batch batch,
      ClusterForces onFirst,
      ClusterForces onSecond,
      boolean withEnergies) {
    float cutoffSquared = (float) field.potential().cutoffSquared();
    int entries = 0;
    batch.begin(pair, list);
    for (int row = 0; row < list.rowCount; entries += batch.count) {
      row = batch.fill(list, row, cutoffSquared);
      if (withEnergies) {
        batch.addEnergies(forms, pair, onFirst.energies);
      }
      batch.addForces(forms, pair, onFirst.components, onSecond.components);
    }
    return entries;
  }
}
