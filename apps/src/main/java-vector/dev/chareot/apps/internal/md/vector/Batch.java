package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.Lanes.SPECIES;
import static dev.chareot.apps.internal.md.vector.Lanes.START;
import static dev.chareot.apps.internal.md.vector.Lanes.STRIDE;
import static dev.chareot.apps.internal.md.vector.Lanes.WIDTH;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import jdk.incubator.vector.FloatVector;

/**
 * A thread's batch of list entries that have a pair within the cutoff in this step. It is small
 * enough to stay in the first cache while three loops pass over it: one prunes and finds r², one
 * turns r² into the factors of {@link PairForms}, and one pushes the atoms. A single loop would be
 * too long for HotSpot to inline, and for the CPU to overlap its turns.
 */
final class Batch {
  /** The number of atoms in a row. They share the loads and stores of each cluster. */
  static final int ATOMS = 2;

  /** Rows are taken until the batch has this many entries. */
  private static final int FULL = 384 / WIDTH;

  /** For each mask, what to add to each lane's r² to push the lanes left out past any cutoff. */
  private static final float[] PENALTIES = new float[START + Lanes.MASKS * WIDTH];

  private static final float LEFT_OUT = 1e12f;

  static {
    for (int i = 0; i < Lanes.MASKS * WIDTH; i++) {
      int mask = i / WIDTH;
      int lane = i % WIDTH;
      PENALTIES[START + i] = ((mask >> lane) & 1) * LEFT_OUT;
    }
  }

  /** For each entry and each atom of its row, a vector of r². */
  float[] squares = {};

  /** For each of those, a vector of each of the three factors. */
  float[] factors = {};

  int count;

  /** For each entry, where its cluster starts. */
  private int[] clusters = {};

  /** For each row, the slot of its first atom and then the end of its entries. */
  private final int[] rows = new int[2 * FULL];

  private int rowCount;

  /** A row's positions while it is worked on, for want of registers; and then its sums. */
  private final float[] spill = new float[START + ATOMS * STRIDE];

  /** Makes room for the longest row that a patch can give. */
  void reserve(Clusters second) {
    int most = FULL + Lanes.clusters(second.count());
    if (clusters.length < most) {
      clusters = new int[2 * most];
      squares = new float[START + clusters.length * ATOMS * WIDTH];
      factors = new float[START + clusters.length * ATOMS * STRIDE];
    }
  }

  /** Starts afresh with a list's rows from one on, and returns the first row that it left. */
  int fill(PairList list, int firstRow, PatchPair pair, float cutoffSquared) {
    count = 0;
    rowCount = 0;
    int row = firstRow;
    for (; row < list.rowCount && count < FULL; row++) {
      int slot = list.slot(row);
      int end =
          prune(
              pair,
              slot,
              list.entries,
              list.firstEntry(row),
              list.firstEntry(row + 1),
              cutoffSquared);
      applyMasks(list, row, end);
      rows[2 * rowCount] = slot;
      rows[2 * rowCount + 1] = end;
      rowCount += (count - end) >>> (Integer.SIZE - 1);
      count = end;
    }
    return row;
  }

  /** The masked entries lead a row, so those that were kept lead what is left of it. */
  private void applyMasks(PairList list, int row, int end) {
    int kept = count;
    int entry = list.firstEntry(row);
    for (int mask = list.firstMask(row); mask < list.firstMask(row + 1); mask++, entry++) {
      if (kept < end && clusters[kept] == list.entries[entry]) {
        leaveOut(list.mask(mask), START + kept * ATOMS * WIDTH);
        kept++;
      }
    }
  }

  private void leaveOut(int lanes, int at) {
    fromArray(SPECIES, PENALTIES, START + (lanes & PairList.MASK) * WIDTH)
        .add(fromArray(SPECIES, squares, at))
        .intoArray(squares, at);
    fromArray(SPECIES, PENALTIES, START + (lanes >>> PairList.MASK_BITS) * WIDTH)
        .add(fromArray(SPECIES, squares, at + WIDTH))
        .intoArray(squares, at + WIDTH);
  }

  private int prune(
      PatchPair pair, int slot, int[] entries, int from, int to, float cutoffSquared) {
    int place = Lanes.placeOf(slot);
    float[] own = pair.first.positions;
    FloatVector x0 = broadcast(SPECIES, own[place] - pair.offsetX);
    FloatVector y0 = broadcast(SPECIES, own[place + WIDTH] - pair.offsetY);
    FloatVector z0 = broadcast(SPECIES, own[place + 2 * WIDTH] - pair.offsetZ);
    FloatVector x1 = broadcast(SPECIES, own[place + 1] - pair.offsetX);
    FloatVector y1 = broadcast(SPECIES, own[place + 1 + WIDTH] - pair.offsetY);
    FloatVector z1 = broadcast(SPECIES, own[place + 1 + 2 * WIDTH] - pair.offsetZ);
    FloatVector cutoff = broadcast(SPECIES, cutoffSquared);
    float[] positions = pair.second.positions;
    float[] kept = squares;
    int[] keptClusters = clusters;
    int end = count;
    for (int i = from; i < to; i++) {
      int at = Lanes.bounded(entries[i]);
      FloatVector x = fromArray(SPECIES, positions, at);
      FloatVector y = fromArray(SPECIES, positions, at + WIDTH);
      FloatVector z = fromArray(SPECIES, positions, at + 2 * WIDTH);
      FloatVector dx0 = x.sub(x0);
      FloatVector dy0 = y.sub(y0);
      FloatVector dz0 = z.sub(z0);
      FloatVector square0 = dx0.fma(dx0, dy0.fma(dy0, dz0.mul(dz0)));
      FloatVector dx1 = x.sub(x1);
      FloatVector dy1 = y.sub(y1);
      FloatVector dz1 = z.sub(z1);
      FloatVector square1 = dx1.fma(dx1, dy1.fma(dy1, dz1.mul(dz1)));
      int next = Lanes.bounded(end * ATOMS * WIDTH);
      square0.intoArray(kept, next + START);
      square1.intoArray(kept, next + (START + WIDTH));
      keptClusters[end] = at;
      // Whether an entry is kept cannot be predicted, so it is counted without a branch.
      end += square0.lt(cutoff).or(square1.lt(cutoff)).anyTrue() ? 1 : 0;
    }
    return end;
  }

  /** Multiplies the factors of force by each pair's parameters, and pushes both atoms. */
  void addForces(PatchPair pair, float[] onFirst, float[] onSecond) {
    for (int row = 0, from = 0; row < rowCount; from = rows[2 * row++ + 1]) {
      int place = Lanes.placeOf(rows[2 * row]);
      pushClusters(pair, rows[2 * row], from, rows[2 * row + 1], onSecond);
      onFirst[place + 2 * WIDTH + 1] -= Lanes.sum(spill, START + 5 * WIDTH);
      onFirst[place] -= Lanes.sum(spill, START);
      onFirst[place + WIDTH] -= Lanes.sum(spill, START + WIDTH);
      onFirst[place + 2 * WIDTH] -= Lanes.sum(spill, START + 2 * WIDTH);
      onFirst[place + 1] -= Lanes.sum(spill, START + 3 * WIDTH);
      onFirst[place + WIDTH + 1] -= Lanes.sum(spill, START + 4 * WIDTH);
    }
  }

  /** Leaves what the row's atoms gave, lane by lane, in {@link #spill}. */
  private void pushClusters(PatchPair pair, int slot, int from, int to, float[] forces) {
    int place = Lanes.placeOf(slot);
    float[] parameters0 = pair.second.parametersWith(pair.first.types[slot]);
    float[] parameters1 = pair.second.parametersWith(pair.first.types[slot + 1]);
    float[] own = pair.first.positions;
    float[] positions = pair.second.positions;
    float[] f = factors;
    float[] t = spill;
    int[] starts = clusters;
    broadcast(SPECIES, own[place] - pair.offsetX).intoArray(t, START);
    broadcast(SPECIES, own[place + WIDTH] - pair.offsetY).intoArray(t, START + WIDTH);
    broadcast(SPECIES, own[place + 2 * WIDTH] - pair.offsetZ).intoArray(t, START + 2 * WIDTH);
    broadcast(SPECIES, own[place + 1] - pair.offsetX).intoArray(t, START + 3 * WIDTH);
    broadcast(SPECIES, own[place + 1 + WIDTH] - pair.offsetY).intoArray(t, START + 4 * WIDTH);
    broadcast(SPECIES, own[place + 1 + 2 * WIDTH] - pair.offsetZ).intoArray(t, START + 5 * WIDTH);
    FloatVector charge0 = broadcast(SPECIES, pair.first.charges[slot]);
    FloatVector charge1 = broadcast(SPECIES, pair.first.charges[slot + 1]);
    FloatVector sumX0 = FloatVector.zero(SPECIES);
    FloatVector sumY0 = sumX0;
    FloatVector sumZ0 = sumX0;
    FloatVector sumX1 = sumX0;
    FloatVector sumY1 = sumX0;
    FloatVector sumZ1 = sumX0;
    for (int i = from; i < to; i++) {
      int at = Lanes.bounded(starts[i]);
      int k = Lanes.bounded(START + i * ATOMS * STRIDE);
      FloatVector charges = fromArray(SPECIES, parameters0, at);
      FloatVector push0 = charges.mul(charge0).mul(fromArray(SPECIES, f, k));
      push0 =
          fromArray(SPECIES, parameters0, at + WIDTH).fma(fromArray(SPECIES, f, k + WIDTH), push0);
      push0 =
          fromArray(SPECIES, parameters0, at + 2 * WIDTH)
              .fma(fromArray(SPECIES, f, k + 2 * WIDTH), push0);
      FloatVector push1 = charges.mul(charge1).mul(fromArray(SPECIES, f, k + 3 * WIDTH));
      push1 =
          fromArray(SPECIES, parameters1, at + WIDTH)
              .fma(fromArray(SPECIES, f, k + 4 * WIDTH), push1);
      push1 =
          fromArray(SPECIES, parameters1, at + 2 * WIDTH)
              .fma(fromArray(SPECIES, f, k + 5 * WIDTH), push1);

      FloatVector x = fromArray(SPECIES, positions, at);
      FloatVector dx0 = x.sub(fromArray(SPECIES, t, START));
      FloatVector dx1 = x.sub(fromArray(SPECIES, t, START + 3 * WIDTH));
      sumX0 = push0.fma(dx0, sumX0);
      sumX1 = push1.fma(dx1, sumX1);
      push0.fma(dx0, push1.fma(dx1, fromArray(SPECIES, forces, at))).intoArray(forces, at);

      FloatVector y = fromArray(SPECIES, positions, at + WIDTH);
      FloatVector dy0 = y.sub(fromArray(SPECIES, t, START + WIDTH));
      FloatVector dy1 = y.sub(fromArray(SPECIES, t, START + 4 * WIDTH));
      sumY0 = push0.fma(dy0, sumY0);
      sumY1 = push1.fma(dy1, sumY1);
      push0
          .fma(dy0, push1.fma(dy1, fromArray(SPECIES, forces, at + WIDTH)))
          .intoArray(forces, at + WIDTH);

      FloatVector z = fromArray(SPECIES, positions, at + 2 * WIDTH);
      FloatVector dz0 = z.sub(fromArray(SPECIES, t, START + 2 * WIDTH));
      FloatVector dz1 = z.sub(fromArray(SPECIES, t, START + 5 * WIDTH));
      sumZ0 = push0.fma(dz0, sumZ0);
      sumZ1 = push1.fma(dz1, sumZ1);
      push0
          .fma(dz0, push1.fma(dz1, fromArray(SPECIES, forces, at + 2 * WIDTH)))
          .intoArray(forces, at + 2 * WIDTH);
    }
    sumX0.intoArray(t, START);
    sumY0.intoArray(t, START + WIDTH);
    sumZ0.intoArray(t, START + 2 * WIDTH);
    sumX1.intoArray(t, START + 3 * WIDTH);
    sumY1.intoArray(t, START + 4 * WIDTH);
    sumZ1.intoArray(t, START + 5 * WIDTH);
  }

  /** Multiplies the factors of energy by each pair's parameters. */
  void addEnergies(PatchPair pair, Energies energies) {
    for (int row = 0, from = 0; row < rowCount; from = rows[2 * row++ + 1]) {
      for (int atom = 0; atom < ATOMS; atom++) {
        int slot = rows[2 * row] + atom;
        sumEnergies(
            pair.second.parametersWith(pair.first.types[slot]), atom, from, rows[2 * row + 1]);
        energies.add(EnergyTerm.ELECT, pair.first.charges[slot] * (double) Lanes.sum(spill, START));
        energies.add(EnergyTerm.VDW, Lanes.sum(spill, START + WIDTH));
      }
    }
  }

  private void sumEnergies(float[] parameters, int atom, int from, int to) {
    FloatVector elect = FloatVector.zero(SPECIES);
    FloatVector vdw = elect;
    for (int i = from; i < to; i++) {
      int at = clusters[i];
      int k = START + (i * ATOMS + atom) * STRIDE;
      elect = fromArray(SPECIES, parameters, at).fma(fromArray(SPECIES, factors, k), elect);
      vdw =
          fromArray(SPECIES, parameters, at + WIDTH)
              .fma(fromArray(SPECIES, factors, k + WIDTH), vdw);
      vdw =
          fromArray(SPECIES, parameters, at + 2 * WIDTH)
              .fma(fromArray(SPECIES, factors, k + 2 * WIDTH), vdw);
    }
    elect.intoArray(spill, START);
    vdw.intoArray(spill, START + WIDTH);
  }
}
