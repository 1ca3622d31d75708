package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.system.LennardJones;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A patch's atoms as the kernel reads them. All the patch's computes in a JVM share one. */
final class Clusters {
  /** Where the unused lanes of the last cluster sit: beyond any cutoff. */
  private static final float FAR_AWAY = 1e6f;

  final Snapshot atoms;

  /** Positions relative to the patch's centre, laid out as in {@link Lanes}. */
  final float[] positions;

  // By slot, with one more if that completes the last row.
  final int[] types;
  final float[] charges;
  final Partners partners;

  /**
   * For each cluster, a bit for each fixed atom whose pairs with other fixed atoms are left out.
   */
  final int[] fixedLanes;

  double[] centre = {};

  private final NonbondedModel field;

  /** For each type that has met these atoms, what {@link #parametersWith} gives. */
  private final AtomicReferenceArray<float @Nullable []> parameters;

  private int step = -1;
  private @Nullable Landmark landmark;

  Clusters(NonbondedModel field, Snapshot atoms) {
    int[] ids = atoms.ids();
    this.field = field;
    this.atoms = atoms;
    this.positions = new float[Lanes.length(ids.length)];
    this.types = new int[ids.length + ids.length % 2];
    this.charges = new float[types.length];
    this.parameters = new AtomicReferenceArray<>(field.system().lennardJones().types());
    this.partners = Partners.of(field.system().exclusions(), ids);
    this.fixedLanes = new int[Lanes.clusters(ids.length)];
    Arrays.fill(positions, FAR_AWAY);
    for (int slot = 0; slot < ids.length; slot++) {
      types[slot] = field.system().atoms().type()[ids[slot]];
      charges[slot] = (float) field.system().atoms().charge()[ids[slot]];
      if (field.system().anchors().omitsFixedPairsOf(ids[slot])) {
        fixedLanes[slot / Lanes.WIDTH] |= 1 << (slot % Lanes.WIDTH);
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
   * What the factors of {@link PairForms} are multiplied by when an atom of some type and of unit
   * charge meets these, in the layout of the positions. NBFIX is in it.
   */
  float[] parametersWith(int type) {
    float[] known = parameters.get(type);
    return known != null ? known : lookUp(type);
  }

  /** Two workers may both do this, with the same result. */
  private float[] lookUp(int type) {
    LennardJones table = field.system().lennardJones();
    float[] repulsion = new float[table.types()];
    float[] attraction = new float[table.types()];
    for (int other = 0; other < table.types(); other++) {
      int pair = table.pair(type, other);
      double rmin2 = table.rmin()[pair] * table.rmin()[pair];
      double rmin6 = rmin2 * rmin2 * rmin2;
      double sixfold = 6 * table.depth()[pair] * rmin6;
      repulsion[other] = (float) (sixfold * rmin6);
      attraction[other] = (float) (-2 * sixfold);
    }
    float coulomb = (float) field.potential().coulomb();
    float[] found = new float[positions.length];
    for (int slot = 0; slot < count(); slot++) {
      int place = Lanes.placeOf(slot);
      found[place + 2 * Lanes.WIDTH] = attraction[types[slot]];
      found[place] = coulomb * charges[slot];
      found[place + Lanes.WIDTH] = repulsion[types[slot]];
    }
    parameters.set(type, found);
    return found;
  }

  synchronized void advanceTo(int newStep) {
    if (step == newStep) {
      return;
    }
    step = newStep;
    landmark = null;
    centre = field.grid().centre(atoms.patch(), atoms.stretch());
    double[] exact = atoms.positions();
    for (int slot = 0; slot < count(); slot++) {
      int place = Lanes.placeOf(slot);
      positions[place] = (float) (exact[3 * slot] - centre[0]);
      positions[place + Lanes.WIDTH] = (float) (exact[3 * slot + 1] - centre[1]);
      positions[place + 2 * Lanes.WIDTH] = (float) (exact[3 * slot + 2] - centre[2]);
    }
  }

  /** The present positions, kept for the lists that are built from them. */
  synchronized Landmark landmark() {
    if (landmark == null) {
      landmark = new Landmark(positions.clone(), count(), step);
    }
    return landmark;
  }
}
