package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static dev.chareot.apps.internal.md.vector.SimdLayout.WIDTH;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/** The test of which clusters belong in a row of a pair list, at the patches' current positions. */
record NearClusters(PatchPair pair, float reachSquared) {
  /**
   * Copies those of some entries that are within reach of a row's atoms, and returns where the
   * copies end.
   *
   * @param slot the row's first atom
   */
  int select(int slot, int[] candidates, int from, int to, int[] entries, int start) {
    int place = SimdLayout.bounded(SimdLayout.placeOf(slot));
    float[] own = pair.first.positions;
    FloatVector z1 = broadcast(SPECIES, own[place + 1 + 2 * WIDTH] - pair.offsetZ);
    FloatVector x0 = broadcast(SPECIES, own[place] - pair.offsetX);
    FloatVector y0 = broadcast(SPECIES, own[place + WIDTH] - pair.offsetY);
    FloatVector z0 = broadcast(SPECIES, own[place + 2 * WIDTH] - pair.offsetZ);
    FloatVector x1 = broadcast(SPECIES, own[place + 1] - pair.offsetX);
    FloatVector y1 = broadcast(SPECIES, own[place + 1 + WIDTH] - pair.offsetY);
    FloatVector reach = broadcast(SPECIES, reachSquared);
    float[] positions = pair.second.positions;
    int end = start;
    for (int i = from; i < to; i++) {
      int at = SimdLayout.bounded(candidates[i]);
      FloatVector x = fromArray(SPECIES, positions, at);
      FloatVector y = fromArray(SPECIES, positions, at + WIDTH);
      FloatVector z = fromArray(SPECIES, positions, at + 2 * WIDTH);
      FloatVector dx0 = x.sub(x0);
      FloatVector dy0 = y.sub(y0);
      FloatVector dz0 = z.sub(z0);
      FloatVector dx1 = x.sub(x1);
      FloatVector dy1 = y.sub(y1);
      FloatVector dz1 = z.sub(z1);
      VectorMask<Float> near0 = dx0.fma(dx0, dy0.fma(dy0, dz0.mul(dz0))).lt(reach);
      VectorMask<Float> near1 = dx1.fma(dx1, dy1.fma(dy1, dz1.mul(dz1))).lt(reach);
      // A branch on whether the cluster is near would often be mispredicted, so it is counted
      // without one.
      entries[end] = at;
      end += near0.or(near1).anyTrue() ? 1 : 0;
    }
    return end;
  }
}
