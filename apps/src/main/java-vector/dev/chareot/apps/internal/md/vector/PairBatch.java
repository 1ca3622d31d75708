package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static dev.chareot.apps.internal.md.vector.SimdLayout.START;
import static dev.chareot.apps.internal.md.vector.SimdLayout.STRIDE;
import static dev.chareot.apps.internal.md.vector.SimdLayout.WIDTH;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/**
 * A thread's batch of pair-list entries that have a pair within the cutoff in this step. It is
 * small enough to stay in the L1 cache while three loops pass over it: one prunes the list and
 * finds r², one turns r² into the factors of {@link PairFactors}, and one accumulates the forces. A
 * single loop would be too long for HotSpot to inline, and for the CPU to overlap its iterations.
 */
final class PairBatch {
  /**
   * The number of atoms in a row of the pair list. They share the loads and stores of each cluster.
   */
  static final int ATOMS = 2;

  /** The number of floats for an entry, and for a row: three vectors for each atom. */
  private static final int RECORD = ATOMS * STRIDE;

  /** Rows are taken until the batch has this many entries. */
  private static final int FULL = 384 / WIDTH;

  private static final VectorSpecies<Integer> INTS = SPECIES.withLanes(int.class);

  /** Each lane's bit in a mask. */
  private static final int[] LANE_BITS = new int[WIDTH];

  /** The bits of a float that is added to r², so that a masked lane ends up beyond any cutoff. */
  private static final int LEFT_OUT = Float.floatToIntBits(1e12f);

  static {
    Arrays.setAll(LANE_BITS, lane -> 1 << lane);
  }

  int count;

  /**
   * For each entry and atom, three vectors. The first holds r² until the force factors replace it.
   */
  private float[] factors = {};

  private float[] energyFactors = {};
  private final float[] energySums = new float[START + 2 * WIDTH];

  /** For each entry, where its cluster starts. */
  private int[] clusters = {};

  /** For each row, the slot of its first atom and then the end of its entries. */
  private final int[] rows = new int[2 * FULL];

  private int rowCount;

  /**
   * For each row, its atoms' coordinates broadcast to every lane, since registers are too few. The
   * row's force sums later replace them.
   */
  private final float[] spill = new float[START + FULL * RECORD];

  /** The first patch's positions, relative to the centre of the second. */
  private float[] own = {};

  private float[] positions = {};

  /**
   * The second patch's parameters for each type seen so far. This plain array is quicker to read
   * than the patch's shared one.
   */
  private float[] @Nullable [] parameters = {};

  /** Prepares for a compute, with room for the longest row that it can have. */
  void begin(PatchPair pair, PairList list) {
    int most = FULL + SimdLayout.clusters(pair.second.count());
    if (clusters.length < most) {
      clusters = new int[2 * most];
      factors = new float[START + clusters.length * RECORD];
      energyFactors = new float[factors.length];
    }
    positions = pair.second.positions;
    if (own.length < pair.first.positions.length) {
      own = new float[2 * pair.first.positions.length];
    }
    pair.moveFirst(list, own);
    parameters = new float[pair.second.typesInSystem()][];
  }

  private float[] parametersWith(PatchPair pair, int type) {
    float[] known = parameters[type];
    if (known == null) {
      known = pair.second.parametersWith(type);
      parameters[type] = known;
    }
    return known;
  }

  /**
   * Refills the batch with the list's rows from {@code firstRow} on, and returns the first row that
   * did not fit.
   */
  int fill(PairList list, int firstRow, float cutoffSquared) {
    count = 0;
    rowCount = 0;
    int row = firstRow;
    for (; row < list.end && count < FULL; row = list.nextRow(row)) {
      int slot = list.slot(row);
      int end =
          prune(slot, list.values, PairList.firstEntry(row), list.firstMask(row), cutoffSquared);
      if (list.firstMask(row) < list.nextRow(row)) {
        applyMasks(list, row, end);
      }
      rows[2 * rowCount] = slot;
      rows[2 * rowCount + 1] = end;
      rowCount += (count - end) >>> (Integer.SIZE - 1);
      count = end;
    }
    return row;
  }

  private int prune(int slot, int[] entries, int from, int to, float cutoffSquared) {
    int place = SimdLayout.bounded(SimdLayout.placeOf(slot));
    FloatVector z1 = broadcast(SPECIES, own[place + 1 + 2 * WIDTH]);
    FloatVector x0 = broadcast(SPECIES, own[place]);
    FloatVector y0 = broadcast(SPECIES, own[place + WIDTH]);
    FloatVector z0 = broadcast(SPECIES, own[place + 2 * WIDTH]);
    FloatVector x1 = broadcast(SPECIES, own[place + 1]);
    FloatVector y1 = broadcast(SPECIES, own[place + 1 + WIDTH]);
    int row = SimdLayout.bounded(START + rowCount * RECORD);
    x0.intoArray(spill, row);
    y0.intoArray(spill, row + WIDTH);
    z0.intoArray(spill, row + 2 * WIDTH);
    x1.intoArray(spill, row + 3 * WIDTH);
    y1.intoArray(spill, row + 4 * WIDTH);
    z1.intoArray(spill, row + 5 * WIDTH);
    FloatVector cutoff = broadcast(SPECIES, cutoffSquared);
    float[] others = positions;
    float[] kept = factors;
    int[] keptClusters = clusters;
    int end = count;
    for (int i = from; i < to; i++) {
      int at = SimdLayout.bounded(entries[i]);
      FloatVector x = fromArray(SPECIES, others, at);
      FloatVector y = fromArray(SPECIES, others, at + WIDTH);
      FloatVector z = fromArray(SPECIES, others, at + 2 * WIDTH);
      FloatVector dx0 = x.sub(x0);
      FloatVector dy0 = y.sub(y0);
      FloatVector dz0 = z.sub(z0);
      FloatVector square0 = dx0.fma(dx0, dy0.fma(dy0, dz0.mul(dz0)));
      FloatVector dx1 = x.sub(x1);
      FloatVector dy1 = y.sub(y1);
      FloatVector dz1 = z.sub(z1);
      FloatVector square1 = dx1.fma(dx1, dy1.fma(dy1, dz1.mul(dz1)));
      int next = SimdLayout.bounded(end * RECORD);
      square0.intoArray(kept, next + START);
      square1.intoArray(kept, next + (START + STRIDE));
      keptClusters[end] = at;
      // A branch on whether the entry is kept would often be mispredicted, so it is counted without
      // one.
      end += square0.lt(cutoff).or(square1.lt(cutoff)).anyTrue() ? 1 : 0;
    }
    return end;
  }

  /**
   * Applies a row's exclusion masks. Masked entries come first in a row, so those that survived
   * pruning still come first.
   */
  private void applyMasks(PairList list, int row, int end) {
    int kept = count;
    int entry = PairList.firstEntry(row);
    for (int mask = list.firstMask(row); mask < list.nextRow(row); mask++, entry++) {
      if (kept < end && clusters[kept] == list.values[entry]) {
        maskLanes(list.values[mask], SimdLayout.bounded(START + kept * RECORD));
        kept++;
      }
    }
  }

  private void maskLanes(int lanes, int at) {
    IntVector bits = IntVector.fromArray(INTS, LANE_BITS, 0);
    bits.and(lanes)
        .min(1)
        .mul(LEFT_OUT)
        .reinterpretAsFloats()
        .add(fromArray(SPECIES, factors, at))
        .intoArray(factors, at);
    bits.and(lanes >>> PairList.MASK_BITS)
        .min(1)
        .mul(LEFT_OUT)
        .reinterpretAsFloats()
        .add(fromArray(SPECIES, factors, at + STRIDE))
        .intoArray(factors, at + STRIDE);
  }

  /**
   * Adds the forces on both atoms of each pair. This overwrites the batch's distances, so energies
   * must be added first.
   */
  void addForces(PairFactors pairFactors, PatchPair pair, float[] onFirst, float[] onSecond) {
    pairFactors.forces(factors, ATOMS * count);
    int[] types = pair.first.types;
    float[] charges = pair.first.charges;
    for (int row = 0, from = 0; row < rowCount; from = rows[2 * row++ + 1]) {
      int slot = rows[2 * row];
      addClusterForces(
          row,
          from,
          parametersWith(pair, types[slot]),
          parametersWith(pair, types[slot + 1]),
          charges[slot],
          charges[slot + 1],
          onSecond);
      addRowForces(
          SimdLayout.bounded(START + row * RECORD),
          SimdLayout.bounded(SimdLayout.placeOf(slot)),
          onFirst);
    }
  }

  /**
   * Adds a row's sums to the forces on its atoms. The highest indices come first, so that two
   * bounds checks cover all the accesses.
   */
  private void addRowForces(int sums, int place, float[] forces) {
    forces[place + 2 * WIDTH + 1] -= SimdLayout.sum(spill, sums + 5 * WIDTH);
    forces[place] -= SimdLayout.sum(spill, sums);
    forces[place + WIDTH] -= SimdLayout.sum(spill, sums + WIDTH);
    forces[place + 2 * WIDTH] -= SimdLayout.sum(spill, sums + 2 * WIDTH);
    forces[place + 1] -= SimdLayout.sum(spill, sums + 3 * WIDTH);
    forces[place + WIDTH + 1] -= SimdLayout.sum(spill, sums + 4 * WIDTH);
  }

  /**
   * Multiplies a row's factors by each pair's parameters, and adds the forces on its clusters. The
   * sums for the row's own atoms are left, lane by lane, in {@link #spill}.
   */
  private void addClusterForces(
      int number,
      int from,
      float[] parameters0,
      float[] parameters1,
      float firstCharge,
      float secondCharge,
      float[] forces) {
    int row = SimdLayout.bounded(START + number * RECORD);
    int to = rows[2 * number + 1];
    float[] others = positions;
    float[] f = factors;
    float[] t = spill;
    int[] starts = clusters;
    int k = START + (from - 1) * RECORD;
    FloatVector charge0 = broadcast(SPECIES, firstCharge);
    FloatVector charge1 = broadcast(SPECIES, secondCharge);
    FloatVector sumX0 = FloatVector.zero(SPECIES);
    FloatVector sumY0 = sumX0;
    FloatVector sumZ0 = sumX0;
    FloatVector sumX1 = sumX0;
    FloatVector sumY1 = sumX0;
    FloatVector sumZ1 = sumX0;
    for (int i = from; i < to; i++) {
      int at = SimdLayout.bounded(starts[i]);
      k = SimdLayout.bounded(k + RECORD);
      FloatVector charges = fromArray(SPECIES, parameters0, at);
      FloatVector force0 =
          fromArray(SPECIES, parameters0, at + WIDTH).mul(fromArray(SPECIES, f, k + WIDTH));
      force0 =
          fromArray(SPECIES, parameters0, at + 2 * WIDTH)
              .fma(fromArray(SPECIES, f, k + 2 * WIDTH), force0);
      force0 = charges.mul(charge0).fma(fromArray(SPECIES, f, k), force0);
      FloatVector force1 =
          fromArray(SPECIES, parameters1, at + WIDTH).mul(fromArray(SPECIES, f, k + 4 * WIDTH));
      force1 =
          fromArray(SPECIES, parameters1, at + 2 * WIDTH)
              .fma(fromArray(SPECIES, f, k + 5 * WIDTH), force1);
      force1 = charges.mul(charge1).fma(fromArray(SPECIES, f, k + 3 * WIDTH), force1);

      FloatVector x = fromArray(SPECIES, others, at);
      FloatVector dx0 = x.sub(fromArray(SPECIES, t, row));
      FloatVector dx1 = x.sub(fromArray(SPECIES, t, row + 3 * WIDTH));
      sumX0 = force0.fma(dx0, sumX0);
      sumX1 = force1.fma(dx1, sumX1);
      force0.fma(dx0, force1.fma(dx1, fromArray(SPECIES, forces, at))).intoArray(forces, at);

      FloatVector y = fromArray(SPECIES, others, at + WIDTH);
      FloatVector dy0 = y.sub(fromArray(SPECIES, t, row + WIDTH));
      FloatVector dy1 = y.sub(fromArray(SPECIES, t, row + 4 * WIDTH));
      sumY0 = force0.fma(dy0, sumY0);
      sumY1 = force1.fma(dy1, sumY1);
      force0
          .fma(dy0, force1.fma(dy1, fromArray(SPECIES, forces, at + WIDTH)))
          .intoArray(forces, at + WIDTH);

      FloatVector z = fromArray(SPECIES, others, at + 2 * WIDTH);
      FloatVector dz0 = z.sub(fromArray(SPECIES, t, row + 2 * WIDTH));
      FloatVector dz1 = z.sub(fromArray(SPECIES, t, row + 5 * WIDTH));
      sumZ0 = force0.fma(dz0, sumZ0);
      sumZ1 = force1.fma(dz1, sumZ1);
      force0
          .fma(dz0, force1.fma(dz1, fromArray(SPECIES, forces, at + 2 * WIDTH)))
          .intoArray(forces, at + 2 * WIDTH);
    }
    sumX0.intoArray(t, row);
    sumY0.intoArray(t, row + WIDTH);
    sumZ0.intoArray(t, row + 2 * WIDTH);
    sumX1.intoArray(t, row + 3 * WIDTH);
    sumY1.intoArray(t, row + 4 * WIDTH);
    sumZ1.intoArray(t, row + 5 * WIDTH);
  }

  /** Multiplies the energy factors by each pair's parameters, and adds up the energies. */
  void addEnergies(PairFactors pairFactors, PatchPair pair, PotentialEnergies energies) {
    pairFactors.energies(factors, energyFactors, ATOMS * count);
    Arrays.fill(energySums, 0);
    int[] types = pair.first.types;
    float[] charges = pair.first.charges;
    for (int row = 0, from = 0; row < rowCount; from = rows[2 * row++ + 1]) {
      int slot = rows[2 * row];
      sumEnergies(
          from,
          rows[2 * row + 1],
          parametersWith(pair, types[slot]),
          parametersWith(pair, types[slot + 1]),
          charges[slot],
          charges[slot + 1]);
    }
    energies.add(EnergyTerm.ELECT, SimdLayout.sum(energySums, START));
    energies.add(EnergyTerm.VDW, SimdLayout.sum(energySums, START + WIDTH));
  }

  private void sumEnergies(
      int from, int to, float[] parameters0, float[] parameters1, float charge0, float charge1) {
    float[] f = energyFactors;
    int[] starts = clusters;
    FloatVector elect0 = FloatVector.zero(SPECIES);
    FloatVector elect1 = elect0;
    FloatVector vdw = elect0;
    for (int i = from; i < to; i++) {
      int at = SimdLayout.bounded(starts[i]);
      int k = SimdLayout.bounded(START + i * RECORD);
      FloatVector charges = fromArray(SPECIES, parameters0, at);
      elect0 = charges.fma(fromArray(SPECIES, f, k), elect0);
      elect1 = charges.fma(fromArray(SPECIES, f, k + 3 * WIDTH), elect1);
      FloatVector both =
          fromArray(SPECIES, parameters0, at + WIDTH).mul(fromArray(SPECIES, f, k + WIDTH));
      both =
          fromArray(SPECIES, parameters0, at + 2 * WIDTH)
              .fma(fromArray(SPECIES, f, k + 2 * WIDTH), both);
      both =
          fromArray(SPECIES, parameters1, at + WIDTH)
              .fma(fromArray(SPECIES, f, k + 4 * WIDTH), both);
      vdw =
          fromArray(SPECIES, parameters1, at + 2 * WIDTH)
              .fma(fromArray(SPECIES, f, k + 5 * WIDTH), both)
              .add(vdw);
    }
    elect0
        .fma(broadcast(SPECIES, charge0), elect1.mul(broadcast(SPECIES, charge1)))
        .add(fromArray(SPECIES, energySums, START))
        .intoArray(energySums, START);
    vdw.add(fromArray(SPECIES, energySums, START + WIDTH)).intoArray(energySums, START + WIDTH);
  }
}
