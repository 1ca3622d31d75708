package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.system.LennardJones;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A patch's atoms as the kernel reads them. All the patch's computes in a JVM share one. */
final class Clusters {
  /** Where the unused lanes of the last cluster sit: beyond any cutoff. */
  private static final float FAR_AWAY = 1e6f;

  final Snapshot atoms;

  /** Positions relative to the patch's centre, laid out as in {@link Lanes}. */
  final float[] positions;

  /** In the same layout: the charge, half of rmin, and the root of the depth. */
  final float[] parameters;

  /** The slots of the atoms whose type has an NBFIX, in ascending order. */
  final int[] overriddenSlots;

  private final double[] centre;
  private int step = -1;
  private @Nullable Landmark landmark;

  Clusters(NonbondedModel field, boolean[] overriddenTypes, Snapshot atoms) {
    int[] ids = atoms.ids();
    int[] type = field.system().atoms().type();
    LennardJones table = field.system().lennardJones();
    this.atoms = atoms;
    this.centre = field.grid().centre(atoms.patch());
    this.positions = new float[Lanes.clusters(ids.length) * Lanes.STRIDE];
    this.parameters = new float[positions.length];
    Arrays.fill(positions, FAR_AWAY);
    for (int slot = 0; slot < ids.length; slot++) {
      int place = Lanes.placeOf(slot);
      parameters[place] = (float) field.system().atoms().charge()[ids[slot]];
      parameters[place + Lanes.WIDTH] = (float) table.halfRmin()[type[ids[slot]]];
      parameters[place + 2 * Lanes.WIDTH] = (float) table.rootDepth()[type[ids[slot]]];
    }
    this.overriddenSlots =
        IntStream.range(0, ids.length).filter(slot -> overriddenTypes[type[ids[slot]]]).toArray();
  }

  int count() {
    return atoms.count();
  }

  synchronized void advanceTo(int newStep) {
    if (step == newStep) {
      return;
    }
    step = newStep;
    landmark = null;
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
