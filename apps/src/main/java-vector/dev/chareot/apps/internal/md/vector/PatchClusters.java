package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.system.LennardJonesTable;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A patch's atoms in clusters, as the vector kernel reads them. All the patch's computes in a JVM
 * share one instance.
 */
final class PatchClusters {
  /** The coordinate given to the unused lanes of the last cluster, which is beyond any cutoff. */
  private static final float FAR_AWAY = 1e6f;

  final PatchPositions atoms;

  /** Positions relative to the patch's centre, in the {@link SimdLayout}. */
  final float[] positions;

  // Types and charges by slot, padded to an even length because a row has two atoms.
  final int[] types;
  final float[] charges;
  final PatchExclusions patchExclusions;

  /**
   * For each cluster, a bit for each fixed atom whose pairs with other fixed atoms are left out.
   */
  final int[] fixedLanes;

  double[] centre = {};

  private final NonbondedModel model;
  private final double coefficientScale;

  /** The cache of {@link #parametersWith}, by atom type. */
  private final AtomicReferenceArray<float @Nullable []> parameters;

  /** Is written after the positions, so that a compute that finds them current needs no lock. */
  private volatile int step = -1;

  private @Nullable ReferencePositions reference;

  /** The positions at the start of the cycle, which most pair lists were built from. */
  private @Nullable ReferencePositions cycleStart;

  PatchClusters(NonbondedModel model, double coefficientScale, PatchPositions atoms) {
    int[] ids = atoms.ids();
    this.model = model;
    this.coefficientScale = coefficientScale;
    this.atoms = atoms;
    this.positions = new float[SimdLayout.length(ids.length)];
    this.types = new int[ids.length + ids.length % 2];
    this.charges = new float[types.length];
    this.parameters = new AtomicReferenceArray<>(model.system().lennardJones().types());
    this.patchExclusions = PatchExclusions.of(model.system().exclusions(), ids);
    this.fixedLanes = new int[SimdLayout.clusters(ids.length)];
    Arrays.fill(positions, FAR_AWAY);
    for (int slot = 0; slot < ids.length; slot++) {
      types[slot] = model.system().atoms().type()[ids[slot]];
      charges[slot] = (float) model.system().atoms().charge()[ids[slot]];
      if (model.system().externalConstraints().omitsFixedPairsOf(ids[slot])) {
        fixedLanes[slot / SimdLayout.WIDTH] |= 1 << (slot % SimdLayout.WIDTH);
      }
    }
  }

  int typesInSystem() {
    return parameters.length();
  }

  int count() {
    return atoms.count();
  }

  /**
   * The coefficients of the {@link PairFactors} between each of these atoms and an atom of the
   * given type and unit charge. They have the layout of the positions, and include NBFIX.
   */
  float[] parametersWith(int type) {
    float[] known = parameters.get(type);
    return known != null ? known : lookUp(type);
  }

  /**
   * Builds one type's coefficients. Two workers may race to do so, which is harmless because their
   * results are equal.
   */
  private float[] lookUp(int type) {
    LennardJonesTable table = model.system().lennardJones();
    float[] repulsion = new float[table.types()];
    float[] attraction = new float[table.types()];
    for (int other = 0; other < table.types(); other++) {
      int pair = table.pair(type, other);
      double rmin2 = table.rmin()[pair] * table.rmin()[pair];
      double rmin6 = rmin2 * rmin2 * rmin2;
      double scaled = coefficientScale * table.depth()[pair] * rmin6;
      repulsion[other] = (float) (scaled * rmin6);
      attraction[other] = (float) (-2 * scaled);
    }
    float coulomb = (float) model.potential().coulomb();
    float[] found = new float[positions.length];
    for (int slot = 0; slot < count(); slot++) {
      int place = SimdLayout.placeOf(slot);
      found[place + 2 * SimdLayout.WIDTH] = attraction[types[slot]];
      found[place] = coulomb * charges[slot];
      found[place + SimdLayout.WIDTH] = repulsion[types[slot]];
    }
    parameters.set(type, found);
    return found;
  }

  void advanceTo(int newStep) {
    if (step != newStep) {
      update(newStep);
    }
  }

  private synchronized void update(int newStep) {
    if (step == newStep) {
      return;
    }
    reference = null;
    centre = model.grid().centre(atoms.patch(), atoms.cellScale());
    double[] exact = atoms.positions();
    for (int slot = 0; slot < count(); slot++) {
      int place = SimdLayout.placeOf(slot);
      positions[place] = (float) (exact[3 * slot] - centre[0]);
      positions[place + SimdLayout.WIDTH] = (float) (exact[3 * slot + 1] - centre[1]);
      positions[place + 2 * SimdLayout.WIDTH] = (float) (exact[3 * slot + 2] - centre[2]);
    }
    if (cycleStart != null) {
      cycleStart.maxDisplacementAt(newStep, positions);
    }
    step = newStep;
  }

  /**
   * Builds what nearly every compute of a new cycle needs. Otherwise the first to run would, and
   * its load would depend on where it is.
   */
  synchronized void prepareForLists() {
    cycleStart = reference();
    cycleStart.boxes();
    for (int slot = 0; slot < count(); slot++) {
      parametersWith(types[slot]);
    }
  }

  /** A copy of the current positions, shared by all the pair lists that are built in this step. */
  synchronized ReferencePositions reference() {
    if (reference == null) {
      reference = new ReferencePositions(positions.clone(), count(), step);
    }
    return reference;
  }
}
