package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static dev.chareot.apps.internal.md.vector.SimdLayout.START;
import static dev.chareot.apps.internal.md.vector.SimdLayout.STRIDE;
import static dev.chareot.apps.internal.md.vector.SimdLayout.WIDTH;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.system.CellLattice;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/**
 * Builds a pair list in two passes: clusters against clusters by their bounding boxes, then atoms
 * against the clusters that remain. The boxes are tested in groups, one vector wide.
 */
final class PairSearch {
  /** A bit for each atom of a row. */
  private static final int WHOLE_ROW = (1 << PairBatch.ATOMS) - 1;

  private final CellLattice lattice;
  private final ComputeSpec.Nonbonded spec;
  private final NearClusters near;
  private final PatchPair pair;
  private final float reachSquared;
  private final PairList list;
  private @Nullable SlotIndex secondSlots;

  /**
   * For each cluster of the second patch, a value that is negative if its box is within reach of
   * the current one.
   */
  private final float[] gaps;

  /** The first cluster of each group that has one within reach of the current box. */
  private final int[] nearGroups;

  /** The start indices of the clusters that are within reach of the current box. */
  private final int[] candidates;

  /** For each cluster, its mask in the current row. */
  private final int[] maskOf;

  /** The clusters that have a mask in the current row. */
  private final int[] masked;

  private int maskedCount;

  PairSearch(NonbondedModel model, ComputeSpec.Nonbonded spec, NearClusters near, PairList list) {
    this.spec = spec;
    this.near = near;
    this.pair = near.pair();
    this.reachSquared = near.reachSquared();
    this.list = list;

    this.candidates = new int[SimdLayout.clusters(pair.second.count())];
    this.gaps = new float[START + candidates.length + WIDTH];
    this.nearGroups = new int[SimdLayout.clusters(candidates.length)];
    this.lattice = model.latticeOf(pair.first.atoms);
    this.maskOf = new int[candidates.length];
    this.masked = new int[candidates.length];
  }

  private static int startOf(int cluster) {
    return START + cluster * STRIDE;
  }

  void run() {
    list.clear(SimdLayout.clusters(pair.first.count()), candidates.length);
    BoundingBoxes own = pair.first.reference().boxes();
    BoundingBoxes target = pair.second.reference().boxes();
    BoundingBoxes wholeTarget = target.union();
    int atoms = pair.first.count();
    int[] facing = new int[nearGroups.length];
    Arrays.setAll(facing, group -> group * WIDTH);
    int facingCount = findNearGroups(own.union(), 0, target, facing, 0, facing.length);
    System.arraycopy(nearGroups, 0, facing, 0, facingCount);
    for (int cluster = 0; facingCount > 0 && cluster < SimdLayout.clusters(atoms); cluster++) {
      if (firstOwnSlot(cluster) >= (cluster + 1) * WIDTH
          || squaredGap(own, cluster, wholeTarget) > reachSquared) {
        continue;
      }
      int least = spec.within() ? cluster : 0;
      int groups = findNearGroups(own, cluster, target, facing, least / WIDTH, facingCount);
      int count = findCandidates(groups, least);
      if (count > 0) {
        addRows(cluster, count);
      }
    }
    list.findTouched(pair.isOnePatch());
  }

  /**
   * The slot of this piece's first row from a cluster's start on. The pieces of a compute take rows
   * in turn. Whole clusters differ too much in their work, and are formed anew in each cycle, so a
   * piece's load would keep changing.
   */
  private int firstOwnSlot(int cluster) {
    int row = cluster * WIDTH / PairBatch.ATOMS;
    return PairBatch.ATOMS * (row + Math.floorMod(spec.piece() - row, spec.pieces()));
  }

  /** Adds this piece's rows of a cluster's atoms. */
  private void addRows(int cluster, int count) {
    int end = Math.min(pair.first.count(), (cluster + 1) * WIDTH);
    for (int slot = firstOwnSlot(cluster); slot < end; slot += PairBatch.ATOMS * spec.pieces()) {
      addRow(slot, count);
    }
  }

  private float squaredGap(BoundingBoxes own, int box, BoundingBoxes whole) {
    float x = own.gap(box, 0, pair.offsetX, whole);
    float y = own.gap(box, 1, pair.offsetY, whole);
    float z = own.gap(box, 2, pair.offsetZ, whole);
    return x * x + y * y + z * z;
  }

  /**
   * Measures the gaps from a box to some groups of the target's boxes, and lists the groups that
   * have one within reach in {@link #nearGroups}.
   */
  private int findNearGroups(
      BoundingBoxes own, int number, BoundingBoxes target, int[] groups, int from, int to) {
    int box = SimdLayout.placeOf(number);
    FloatVector x = broadcast(SPECIES, own.centres[box] - pair.offsetX);
    FloatVector y = broadcast(SPECIES, own.centres[box + WIDTH] - pair.offsetY);
    FloatVector z = broadcast(SPECIES, own.centres[box + 2 * WIDTH] - pair.offsetZ);
    FloatVector halfX = broadcast(SPECIES, own.halfSides[box]);
    FloatVector halfY = broadcast(SPECIES, own.halfSides[box + WIDTH]);
    FloatVector halfZ = broadcast(SPECIES, own.halfSides[box + 2 * WIDTH]);
    // Below, d + |d| gives twice max(d, 0), so the squared reach is multiplied by 4.
    FloatVector limit = broadcast(SPECIES, -4 * reachSquared);
    FloatVector zero = FloatVector.zero(SPECIES);
    int count = 0;
    for (int i = from; i < to; i++) {
      int first = groups[i];
      int at = SimdLayout.bounded(START + 3 * first);
      FloatVector dx =
          fromArray(SPECIES, target.centres, at)
              .sub(x)
              .abs()
              .sub(halfX.add(fromArray(SPECIES, target.halfSides, at)));
      FloatVector dy =
          fromArray(SPECIES, target.centres, at + WIDTH)
              .sub(y)
              .abs()
              .sub(halfY.add(fromArray(SPECIES, target.halfSides, at + WIDTH)));
      FloatVector dz =
          fromArray(SPECIES, target.centres, at + 2 * WIDTH)
              .sub(z)
              .abs()
              .sub(halfZ.add(fromArray(SPECIES, target.halfSides, at + 2 * WIDTH)));
      dx = dx.add(dx.abs());
      dy = dy.add(dy.abs());
      dz = dz.add(dz.abs());
      FloatVector gap = dx.fma(dx, dy.fma(dy, dz.fma(dz, limit)));
      gap.intoArray(gaps, START + first);
      nearGroups[count] = first;
      count += gap.lt(zero).anyTrue() ? 1 : 0;
    }
    return count;
  }

  private int findCandidates(int groups, int least) {
    int count = 0;
    for (int i = 0; i < groups; i++) {
      int first = nearGroups[i];
      int end = Math.min(first + WIDTH, candidates.length);
      for (int cluster = Math.max(first, least); cluster < end; cluster++) {
        candidates[count] = startOf(cluster);
        count += Float.floatToRawIntBits(gaps[START + cluster]) >>> (Integer.SIZE - 1);
      }
    }
    return count;
  }

  private void addRow(int slot, int count) {
    list.reserveRow(count);
    int end = near.select(slot, candidates, 0, count, list.values, PairList.firstEntry(list.end));
    int fixedAtoms = (pair.first.fixedLanes[slot / WIDTH] >>> (slot % WIDTH)) & WHOLE_ROW;
    if (fixedAtoms != 0) {
      end = omitFixedPairs(fixedAtoms, end);
    }
    if (end > PairList.firstEntry(list.end)) {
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
   * Masks the pairs of two fixed atoms in the current row, and drops the entries that have no other
   * pairs.
   *
   * @param fixedAtoms a bit for each of the row's atoms that is fixed
   * @return where the row's entries now end
   */
  private int omitFixedPairs(int fixedAtoms, int end) {
    int kept = PairList.firstEntry(list.end);
    for (int entry = PairList.firstEntry(list.end); entry < end; entry++) {
      int cluster = list.values[entry] / STRIDE;
      int lanes = pair.second.fixedLanes[cluster];
      if (fixedAtoms == WHOLE_ROW && lanes == SimdLayout.MASKS - 1) {
        continue;
      }
      list.values[kept++] = list.values[entry];
      for (int atom = 0; lanes != 0 && atom < PairBatch.ATOMS; atom++) {
        if ((fixedAtoms & (1 << atom)) != 0) {
          mask(cluster, atom, lanes);
        }
      }
    }
    return kept;
  }

  private void findMasks(int slot) {
    for (int atom = 0; atom < PairBatch.ATOMS; atom++) {
      if (slot + atom == pair.first.count()) {
        // With an odd number of atoms, the last row's second atom is padding. It is near only the
        // unused lanes of the last cluster.
        mask(maskOf.length - 1, atom, SimdLayout.MASKS - 1);
        return;
      }
      maskExclusions(slot + atom, atom);
      if (spec.within()) {
        mask(slot / WIDTH, atom, (2 << (slot + atom) % WIDTH) - 1);
      }
    }
  }

  private void maskExclusions(int slot, int atomOfRow) {
    PatchExclusions exclusions = pair.first.patchExclusions;
    int[] partners = exclusions.partners();
    if (pair.isOnePatch()) {
      int end = spec.within() ? exclusions.firstEarlier()[slot] : exclusions.start()[slot + 1];
      for (int i = exclusions.firstInside()[slot]; i < end; i++) {
        maskNearestImage(slot, atomOfRow, partners[i]);
      }
      return;
    }
    for (int i = exclusions.start()[slot]; i < exclusions.firstInside()[slot]; i++) {
      int other = secondSlots().slotOf(partners[i]);
      if (other != SlotIndex.ABSENT) {
        maskNearestImage(slot, atomOfRow, other);
      }
    }
  }

  /** In a small cell, other images of an excluded partner can be within the cutoff too. */
  private void maskNearestImage(int slot, int atomOfRow, int other) {
    if (lattice.isNearestImage(
        pair.separation(slot, other, 0),
        pair.separation(slot, other, 1),
        pair.separation(slot, other, 2))) {
      mask(other / WIDTH, atomOfRow, 1 << (other % WIDTH));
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
