package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.Lanes.SPECIES;
import static dev.chareot.apps.internal.md.vector.Lanes.STRIDE;
import static dev.chareot.apps.internal.md.vector.Lanes.WIDTH;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import dev.chareot.apps.internal.md.nonbonded.NonbondedModel;
import dev.chareot.apps.internal.md.system.Exclusions;
import dev.chareot.apps.internal.md.system.LennardJones;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** Builds a pair list: clusters against clusters by their boxes, then atoms against clusters. */
final class PairSearch {
  private final NonbondedModel field;
  private final ComputeSpec.Nonbonded spec;
  private final Clusters first;
  private final Clusters second;
  private final float[] offset;
  private final float reachSquared;
  private final PairList list;
  private final SlotIndex secondSlots;
  private final int[] candidates;

  /** The lanes of each cluster that the current atom leaves out. */
  private final int[] masks;

  private int candidateCount;

  /**
   * Readies a search.
   *
   * @param offset where the second patch's centre is, seen from the first's
   */
  PairSearch(
      NonbondedModel field,
      ComputeSpec.Nonbonded spec,
      Clusters first,
      Clusters second,
      float[] offset,
      double reach,
      PairList list) {
    this.field = field;
    this.spec = spec;
    this.first = first;
    this.second = second;
    this.offset = offset;
    this.reachSquared = (float) (reach * reach);
    this.list = list;
    this.secondSlots = SlotIndex.of(second.atoms.ids());
    this.candidates = new int[Lanes.clusters(second.count())];
    this.masks = new int[candidates.length];
  }

  void run() {
    list.clear();
    float[] firstBoxes = first.landmark().boxes;
    Landmark target = second.landmark();
    int clusters = Lanes.clusters(first.count());
    for (int cluster = spec.piece(); cluster < clusters; cluster += spec.pieces()) {
      findCandidates(cluster, firstBoxes, target);
      int end = candidateCount == 0 ? 0 : Math.min(first.count(), (cluster + 1) * WIDTH);
      for (int slot = cluster * WIDTH; slot < end; slot++) {
        addRow(slot);
      }
    }
  }

  private void findCandidates(int cluster, float[] firstBoxes, Landmark target) {
    int box = cluster * Landmark.BOX_LENGTH;
    int count = 0;
    if (gapSquared(firstBoxes, box, target.wholeBox, 0) < reachSquared) {
      for (int other = spec.within() ? cluster : 0; other < candidates.length; other++) {
        float gap = gapSquared(firstBoxes, box, target.boxes, other * Landmark.BOX_LENGTH);
        candidates[count] = other;
        count += Float.floatToRawIntBits(gap - reachSquared) >>> (Integer.SIZE - 1);
      }
    }
    candidateCount = count;
  }

  private float gapSquared(float[] a, int at, float[] b, int bt) {
    float x = positive(Math.abs(b[bt] + offset[0] - a[at]) - a[at + 3] - b[bt + 3]);
    float y = positive(Math.abs(b[bt + 1] + offset[1] - a[at + 1]) - a[at + 4] - b[bt + 4]);
    float z = positive(Math.abs(b[bt + 2] + offset[2] - a[at + 2]) - a[at + 5] - b[bt + 5]);
    return x * x + y * y + z * z;
  }

  /** The greater of a value and zero, without the branch or the care for NaN of {@code max}. */
  private static float positive(float value) {
    return 0.5f * (value + Math.abs(value));
  }

  private void addRow(int slot) {
    boolean excludes = maskExclusions(slot);
    boolean overrides = maskOverridden(slot);
    if (spec.within()) {
      masks[slot / WIDTH] |= (2 << (slot % WIDTH)) - 1;
    }
    list.reserveEntries(candidateCount);
    int place = Lanes.placeOf(slot);
    int end = addNearClusters(place, list.entries, list.entryCount);
    if (end > list.entryCount) {
      list.endRow(place, end);
    }
    if (excludes || overrides || spec.within()) {
      Arrays.fill(masks, 0);
    }
  }

  private int addNearClusters(int place, int[] entries, int start) {
    FloatVector x = FloatVector.broadcast(SPECIES, first.positions[place] - offset[0]);
    FloatVector y = FloatVector.broadcast(SPECIES, first.positions[place + WIDTH] - offset[1]);
    FloatVector z = FloatVector.broadcast(SPECIES, first.positions[place + 2 * WIDTH] - offset[2]);
    FloatVector reach = FloatVector.broadcast(SPECIES, reachSquared);
    float[] positions = second.positions;
    int end = start;
    for (int i = 0; i < candidateCount; i++) {
      int cluster = candidates[i];
      FloatVector dx = FloatVector.fromArray(SPECIES, positions, cluster * STRIDE).sub(x);
      FloatVector dy = FloatVector.fromArray(SPECIES, positions, cluster * STRIDE + WIDTH).sub(y);
      FloatVector dz =
          FloatVector.fromArray(SPECIES, positions, cluster * STRIDE + 2 * WIDTH).sub(z);
      int near = dx.fma(dx, dy.fma(dy, dz.mul(dz))).lt(reach).trueCount();
      // Whether a cluster is near cannot be predicted, so it is counted without a branch.
      entries[end] = cluster << PairList.MASK_BITS | masks[cluster];
      end += -near >>> (Integer.SIZE - 1);
    }
    return end;
  }

  private boolean maskExclusions(int slot) {
    Exclusions exclusions = field.system().exclusions();
    int atom = first.atoms.ids()[slot];
    boolean any = false;
    for (int i = exclusions.start()[atom]; i < exclusions.start()[atom + 1]; i++) {
      int other = secondSlots.slotOf(exclusions.partners()[i]);
      if (other != SlotIndex.ABSENT
          && field.isNearestImage(
              apart(slot, other, 0), apart(slot, other, 1), apart(slot, other, 2))) {
        masks[other / WIDTH] |= 1 << (other % WIDTH);
        any = true;
      }
    }
    return any;
  }

  private boolean maskOverridden(int slot) {
    if (second.overriddenSlots.length == 0
        || Arrays.binarySearch(first.overriddenSlots, slot) < 0) {
      return false;
    }
    LennardJones table = field.system().lennardJones();
    int[] type = field.system().atoms().type();
    int own = type[first.atoms.ids()[slot]];
    for (int other : second.overriddenSlots) {
      int lane = 1 << (other % WIDTH);
      boolean interacts = (masks[other / WIDTH] & lane) == 0 && !(spec.within() && other <= slot);
      if (interacts && table.fixed()[table.pair(own, type[second.atoms.ids()[other]])]) {
        masks[other / WIDTH] |= lane;
        if (distanceSquared(slot, other) < reachSquared) {
          list.addOverridden(slot, other);
        }
      }
    }
    return true;
  }

  private double distanceSquared(int slot, int other) {
    double dx = apart(slot, other, 0);
    double dy = apart(slot, other, 1);
    double dz = apart(slot, other, 2);
    return dx * dx + dy * dy + dz * dz;
  }

  private double apart(int slot, int other, int axis) {
    return spec.apart(first.atoms.positions(), slot, second.atoms.positions(), other, axis);
  }
}
