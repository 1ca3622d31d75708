package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceCalculation;
import dev.chareot.apps.internal.md.forces.ForceRequest;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.system.ForceRange;
import java.util.List;

/**
 * One compute's nonbonded calculation on the vector kernel. It renews its pair list before the list
 * can miss a pair.
 *
 * <p>Where patches keep their atoms for long, there are two lists, as in GROMACS: a search makes a
 * long one, which is pruned every few steps to the short one that each step reads.
 */
final class VectorCalculation implements ForceCalculation {
  /** The least pair-list buffer, in Å. With less, the list would be renewed nearly every step. */
  private static final double MIN_BUFFER = 1;

  /** A list with a greater buffer than this, in Å, is worth pruning. */
  private static final double MAX_SINGLE_BUFFER = 2.2;

  /** The buffer of a pruned list, in Å. */
  private static final double PRUNED_BUFFER = 1.3;

  /**
   * The greatest buffer, in Å. With more, the longer list costs more than the rarer searches save.
   */
  private static final double MAX_BUFFER = 5.3;

  /** How fast the quickest atoms of two patches use up a buffer near room temperature, in Å/fs. */
  private static final double CLOSING_SPEED = 0.11;

  /** Once they have collided they diffuse, and use it up at this rate, in Å²/fs. */
  private static final double DIFFUSION = 0.36;

  private static final ThreadLocal<Scratch> SCRATCH =
      ThreadLocal.withInitial(
          () -> new Scratch(new PairBatch(), new ClusterForces(), new ClusterForces()));

  private final VectorKernel kernel;
  private final NonbondedModel model;
  private final PairFactors pairFactors;
  private final ComputeSpec.Nonbonded spec;
  private final PairList searched = new PairList();
  private final ListBuffer searchedBuffer;

  /** The list that steps read, and its buffer. They are those of the search, or else shorter. */
  private final PairList list;

  private final ListBuffer buffer;

  // What each step needs of the spec is copied here, because a small compute would otherwise spend
  // much of its time on cache misses.
  private final boolean within;
  private final double shiftX;
  private final double shiftY;
  private final double shiftZ;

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
    double used = Math.min(CLOSING_SPEED * model.cycleFs(), Math.sqrt(DIFFUSION * model.cycleFs()));
    double width = Math.max(MIN_BUFFER, Math.min(MAX_BUFFER, used));
    this.searchedBuffer = new ListBuffer(width);
    this.list = width > MAX_SINGLE_BUFFER ? new PairList() : searched;
    this.buffer = width > MAX_SINGLE_BUFFER ? new ListBuffer(PRUNED_BUFFER) : searchedBuffer;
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
    renewLists(step, pair);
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

  private void renewLists(int step, PatchPair pair) {
    boolean search = searchedBuffer.isUsedUp(step, pair);
    if (search) {
      new PairSearch(model, spec, searchedBuffer.renew(pair, model.settings().cutoff()), searched)
          .run();
    }
    if (list != searched && (search || buffer.isUsedUp(step, pair))) {
      list.prune(searched, buffer.renew(pair, model.settings().cutoff()));
    }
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
