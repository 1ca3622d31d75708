package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.Lanes.SPECIES;
import static dev.chareot.apps.internal.md.vector.Lanes.START;
import static dev.chareot.apps.internal.md.vector.Lanes.STRIDE;
import static dev.chareot.apps.internal.md.vector.Lanes.WIDTH;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import org.jspecify.annotations.Nullable;

/** Builds a pair list: clusters against clusters by their boxes, then atoms against clusters. */
final class PairSearch {
  /** A bit for each atom of a row. */
  private static final int WHOLE_ROW = (1 << Batch.ATOMS) - 1;

  private final NonbondedModel field;
  private final ComputeSpec.Nonbonded spec;
  private final PatchPair pair;
  private final float reachSquared;
  private final PairList list;
  private @Nullable SlotIndex secondSlots;

  /** For each cluster of the second patch, its box's squared gap less the squared reach. */
  private final float[] gaps;

  /** Where the clusters start that are near the box at hand. */
  private final int[] candidates;

  /** For each cluster, its mask for the row at hand. */
  private final int[] maskOf;

  /** The clusters that have one. */
  private final int[] masked;

  private int maskedCount;

  PairSearch(
      NonbondedModel field,
      ComputeSpec.Nonbonded spec,
      PatchPair pair,
      double reach,
      PairList list) {
    this.field = field;
    this.spec = spec;
    this.pair = pair;
    this.reachSquared = (float) (reach * reach);
    this.list = list;

    this.candidates = new int[Lanes.clusters(pair.second.count())];
    this.gaps = new float[candidates.length + WIDTH];
    this.maskOf = new int[candidates.length];
    this.masked = new int[candidates.length];
  }

  private static int startOf(int cluster) {
    return START + cluster * STRIDE;
  }

  void run() {
    list.clear();
    Landmark own = pair.first.landmark();
    Landmark target = pair.second.landmark();
    int atoms = pair.first.count();
    Touched first = new Touched(atoms);
    // A patch that meets itself, or an image of itself, has one array of forces in the end.
    Touched second = spec.first() == spec.second() ? first : new Touched(pair.second.count());
    for (int cluster = spec.piece(); cluster < Lanes.clusters(atoms); cluster += spec.pieces()) {
      int box = Lanes.placeOf(cluster);
      if (squaredGapToPatch(own, box, target) > reachSquared) {
        continue;
      }
      measureGaps(own, box, target);
      int count = findCandidates(spec.within() ? cluster : 0);
      if (count > 0 && addRows(cluster, count)) {
        first.mark(cluster);
        markCandidates(second, count);
      }
    }
    list.touchedFirst = first.slots();
    list.touchedSecond = second.slots();
  }

  /** Says whether the cluster has any. */
  private boolean addRows(int cluster, int count) {
    int before = list.rowCount;
    int end = Math.min(pair.first.count(), (cluster + 1) * WIDTH);
    for (int slot = cluster * WIDTH; slot < end; slot += Batch.ATOMS) {
      addRow(slot, count);
    }
    return list.rowCount > before;
  }

  private void markCandidates(Touched touched, int count) {
    for (int i = 0; i < count; i++) {
      touched.mark(candidates[i] / STRIDE);
    }
  }

  private float squaredGapToPatch(Landmark own, int box, Landmark target) {
    float x = target.gapTo(0, own.centres[box] - pair.offsetX, own.halves[box]);
    float y = target.gapTo(1, own.centres[box + WIDTH] - pair.offsetY, own.halves[box + WIDTH]);
    float z =
        target.gapTo(2, own.centres[box + 2 * WIDTH] - pair.offsetZ, own.halves[box + 2 * WIDTH]);
    return x * x + y * y + z * z;
  }

  private void measureGaps(Landmark own, int box, Landmark target) {
    FloatVector x = broadcast(SPECIES, own.centres[box] - pair.offsetX);
    FloatVector y = broadcast(SPECIES, own.centres[box + WIDTH] - pair.offsetY);
    FloatVector z = broadcast(SPECIES, own.centres[box + 2 * WIDTH] - pair.offsetZ);
    FloatVector halfX = broadcast(SPECIES, own.halves[box]);
    FloatVector halfY = broadcast(SPECIES, own.halves[box + WIDTH]);
    FloatVector halfZ = broadcast(SPECIES, own.halves[box + 2 * WIDTH]);
    // A value plus its size is twice its positive part.
    FloatVector limit = broadcast(SPECIES, -4 * reachSquared);
    for (int first = 0; first < candidates.length; first += WIDTH) {
      int at = START + 3 * first;
      FloatVector dx =
          fromArray(SPECIES, target.centres, at)
              .sub(x)
              .abs()
              .sub(halfX.add(fromArray(SPECIES, target.halves, at)));
      FloatVector dy =
          fromArray(SPECIES, target.centres, at + WIDTH)
              .sub(y)
              .abs()
              .sub(halfY.add(fromArray(SPECIES, target.halves, at + WIDTH)));
      FloatVector dz =
          fromArray(SPECIES, target.centres, at + 2 * WIDTH)
              .sub(z)
              .abs()
              .sub(halfZ.add(fromArray(SPECIES, target.halves, at + 2 * WIDTH)));
      dx = dx.add(dx.abs());
      dy = dy.add(dy.abs());
      dz = dz.add(dz.abs());
      dx.fma(dx, dy.fma(dy, dz.fma(dz, limit))).intoArray(gaps, first);
    }
  }

  private int findCandidates(int from) {
    int count = 0;
    for (int cluster = from; cluster < candidates.length; cluster++) {
      candidates[count] = startOf(cluster);
      count += Float.floatToRawIntBits(gaps[cluster]) >>> (Integer.SIZE - 1);
    }
    return count;
  }

  private void addRow(int slot, int count) {
    list.reserveEntries(count);
    int end = addNearClusters(Lanes.placeOf(slot), count, list.entries, list.entryCount);
    int fixedAtoms = (pair.first.fixedLanes[slot / WIDTH] >>> (slot % WIDTH)) & WHOLE_ROW;
    if (fixedAtoms != 0) {
      end = omitFixedPairs(fixedAtoms, end);
    }
    if (end > list.entryCount) {
      findMasks(slot);
      for (int i = 0; i < maskedCount; i++) {
        list.mask(startOf(masked[i]), maskOf[masked[i]], end);
        maskOf[masked[i]] = 0;
      }
      maskedCount = 0;
      list.endRow(slot, end);
    }
  }

  /**
   * Masks the pairs of two fixed atoms in the row at hand, and drops the entries that have no
   * others.
   *
   * @param fixedAtoms a bit for each of the row's atoms that is fixed
   * @return where the row's entries now end
   */
  private int omitFixedPairs(int fixedAtoms, int end) {
    int kept = list.entryCount;
    for (int entry = list.entryCount; entry < end; entry++) {
      int cluster = list.entries[entry] / STRIDE;
      int lanes = pair.second.fixedLanes[cluster];
      if (fixedAtoms == WHOLE_ROW && lanes == Lanes.MASKS - 1) {
        continue;
      }
      list.entries[kept++] = list.entries[entry];
      for (int atom = 0; lanes != 0 && atom < Batch.ATOMS; atom++) {
        if ((fixedAtoms & (1 << atom)) != 0) {
          mask(cluster, atom, lanes);
        }
      }
    }
    return kept;
  }

  private void findMasks(int slot) {
    for (int atom = 0; atom < Batch.ATOMS; atom++) {
      if (slot + atom == pair.first.count()) {
        // The last row of an odd number has one atom. The other is far from all but unused lanes.
        mask(maskOf.length - 1, atom, Lanes.MASKS - 1);
        return;
      }
      maskExclusions(slot + atom, atom);
      if (spec.within()) {
        mask(slot / WIDTH, atom, (2 << (slot + atom) % WIDTH) - 1);
      }
    }
  }

  private int addNearClusters(int place, int count, int[] entries, int start) {
    float[] own = pair.first.positions;
    FloatVector x0 = broadcast(SPECIES, own[place] - pair.offsetX);
    FloatVector y0 = broadcast(SPECIES, own[place + WIDTH] - pair.offsetY);
    FloatVector z0 = broadcast(SPECIES, own[place + 2 * WIDTH] - pair.offsetZ);
    FloatVector x1 = broadcast(SPECIES, own[place + 1] - pair.offsetX);
    FloatVector y1 = broadcast(SPECIES, own[place + 1 + WIDTH] - pair.offsetY);
    FloatVector z1 = broadcast(SPECIES, own[place + 1 + 2 * WIDTH] - pair.offsetZ);
    FloatVector reach = broadcast(SPECIES, reachSquared);
    float[] positions = pair.second.positions;
    int end = start;
    for (int i = 0; i < count; i++) {
      int at = Lanes.bounded(candidates[i]);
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
      // Whether a cluster is near cannot be predicted, so it is counted without a branch.
      entries[end] = at;
      end += near0.or(near1).anyTrue() ? 1 : 0;
    }
    return end;
  }

  private void maskExclusions(int slot, int atomOfRow) {
    Partners partners = pair.first.partners;
    int end =
        spec.first() == spec.second() ? partners.start()[slot + 1] : partners.firstInside()[slot];
    for (int i = partners.start()[slot]; i < end; i++) {
      int other = secondSlots().slotOf(partners.atoms()[i]);
      if (other != SlotIndex.ABSENT
          && field.isNearestImage(
              pair.apart(slot, other, 0),
              pair.apart(slot, other, 1),
              pair.apart(slot, other, 2),
              pair.first.atoms.stretch())) {
        mask(other / WIDTH, atomOfRow, 1 << (other % WIDTH));
      }
    }
  }

  private SlotIndex secondSlots() {
    if (secondSlots == null) {
      secondSlots = SlotIndex.of(pair.second.atoms.ids());
    }
    return secondSlots;
  }

  private void mask(int cluster, int atomOfRow, int lanes) {
    if (maskOf[cluster] == 0) {
      masked[maskedCount++] = cluster;
    }
    maskOf[cluster] |= lanes << (atomOfRow * PairList.MASK_BITS);
  }
}
