package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceCalculation;
import dev.chareot.apps.internal.md.forces.ForceRequest;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.system.ForceRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One compute's nonbonded calculation on the vector kernel. It rebuilds its pair list before the
 * list can miss a pair.
 */
final class VectorCalculation implements ForceCalculation {
  /** The least pair-list buffer, in Å. With less, the list would be rebuilt nearly every step. */
  private static final double MIN_BUFFER = 1;

  /**
   * The greatest buffer, in Å. With more, the longer list costs more than the rarer rebuilds save.
   */
  private static final double MAX_BUFFER = 2.2;

  /** How fast the quickest atoms of two patches use up a buffer near room temperature, in Å/fs. */
  private static final double CLOSING_SPEED = 0.11;

  /** An extra buffer for the rounding of single-precision distances, in Å. */
  private static final double ROUNDING = 0.01;

  private static final ThreadLocal<Scratch> SCRATCH =
      ThreadLocal.withInitial(
          () -> new Scratch(new PairBatch(), new ClusterForces(), new ClusterForces()));

  private final VectorKernel kernel;
  private final NonbondedModel model;
  private final PairFactors pairFactors;
  private final ComputeSpec.Nonbonded spec;
  private final double buffer;
  private final PairList list = new PairList();

  // What each step needs of the spec is copied here, because a small compute would otherwise spend
  // much of its time on cache misses.
  private final boolean within;
  private final double shiftX;
  private final double shiftY;
  private final double shiftZ;

  // The patches' positions, and the offset between them, when the pair list was built.
  private @Nullable ReferencePositions firstReference;
  private @Nullable ReferencePositions secondReference;
  private float builtOffsetX;
  private float builtOffsetY;
  private float builtOffsetZ;

  /** The step since which the patches have had the atoms that the list is for. */
  private int builtForAtomsOf;

  private record Scratch(PairBatch batch, ClusterForces onFirst, ClusterForces onSecond) {}

  VectorCalculation(
      VectorKernel kernel,
      NonbondedModel model,
      PairFactors pairFactors,
      ComputeSpec.Nonbonded spec) {
    this.kernel = kernel;
    this.model = model;
    this.pairFactors = pairFactors;
    this.spec = spec;
    this.within = spec.within();
    this.shiftX = spec.shift()[0];
    this.shiftY = spec.shift()[1];
    this.shiftZ = spec.shift()[2];
    this.buffer = Math.max(MIN_BUFFER, Math.min(MAX_BUFFER, CLOSING_SPEED * model.cycleFs()));
  }

  @Override
  public ForceRange range() {
    return ForceRange.SHORT_RANGE;
  }

  @Override
  public double evaluate(
      int step, List<PatchPositions> inputs, ForceRequest request, ForceSink sink) {
    list.prefetch();
    int last = inputs.size() - 1;
    PatchPair pair =
        new PatchPair(
            kernel.clustersAt(step, inputs.get(0)),
            kernel.clustersAt(step, inputs.get(last)),
            shiftX,
            shiftY,
            shiftZ);
    if (isStale(step, pair)) {
      buildList(pair);
    }
    Scratch scratch = SCRATCH.get();
    ClusterForces onFirst =
        scratch.onFirst().clear(inputs.get(0), list, PairList.Side.FIRST, model.range(), request);
    ClusterForces onSecond =
        within
            ? onFirst
            : scratch
                .onSecond()
                .clear(inputs.get(last), list, PairList.Side.SECOND, model.range(), request);
    int entries = addBatches(pair, scratch.batch(), onFirst, onSecond, request.energies());
    if (request.virial()) {
      onSecond.addVirialOfShift(pair.shift);
    }
    if (last == 0 && !within) {
      onFirst.add(onSecond);
    }
    sink.accept(0, onFirst);
    if (last > 0) {
      sink.accept(last, onSecond);
    }
    // About half of the lanes that are evaluated hold a pair within the cutoff.
    return entries * (PairBatch.ATOMS * SimdLayout.WIDTH / 2.0);
  }

  /**
   * Whether the list must be rebuilt. The buffer usually lasts a whole cycle, but it is the
   * measured displacement that guarantees that no pair is missed.
   */
  private boolean isStale(int step, PatchPair pair) {
    return firstReference == null
        || secondReference == null
        || builtForAtomsOf != pair.first.atoms.firstStep()
        || firstReference.maxDisplacementAt(step, pair.first.positions)
                + secondReference.maxDisplacementAt(step, pair.second.positions)
                + pair.relativeShiftSince(builtOffsetX, builtOffsetY, builtOffsetZ)
            > buffer;
  }

  private void buildList(PatchPair pair) {
    double reach = model.settings().cutoff() + buffer + ROUNDING;
    new PairSearch(model, spec, pair, reach, list).run();
    firstReference = pair.first.reference();
    secondReference = pair.second.reference();
    builtOffsetX = pair.offsetX;
    builtOffsetY = pair.offsetY;
    builtOffsetZ = pair.offsetZ;
    builtForAtomsOf = pair.first.atoms.firstStep();
  }

  /**
   * Evaluates the list in batches, and returns the number of entries that had a pair within the
   * cutoff.
   */
  private int addBatches(
      PatchPair pair,
      PairBatch batch,
      ClusterForces onFirst,
      ClusterForces onSecond,
      boolean withEnergies) {
    float cutoffSquared = (float) model.potential().cutoffSquared();
    int entries = 0;
    batch.begin(pair, list);
    for (int row = list.firstRow; row < list.end; entries += batch.count) {
      row = batch.fill(list, row, cutoffSquared);
      if (withEnergies) {
        batch.addEnergies(pairFactors, pair, onFirst.energies);
      }
      batch.addForces(pairFactors, pair, onFirst.components, onSecond.components);
    }
    return entries;
  }
}
