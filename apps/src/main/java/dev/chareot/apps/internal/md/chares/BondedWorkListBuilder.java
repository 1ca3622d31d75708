package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.BondedTermIndex;
import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.system.CellLattice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the terms that a bonded compute owns. Here an atom's place is its index among the atoms of
 * all the compute's input patches, taken in order.
 */
final class BondedWorkListBuilder {
  private static final int MAX_ARITY = 8;
  private static final int UNUSED = -1;

  private final SimulationPlan plan;
  private final ComputeSpec.Bonded spec;
  private final List<PatchPositions> inputs;
  private final CellLattice lattice;
  private final int[] firstPlace;
  private final int[][] patchCoordinates;
  private final int[] home;
  private final int[] ids;

  private final SlotIndex index;
  private final int[][] rows;
  private final int[] rowEnds;

  /** For each place, the atom's index in the compact copy of the positions, or {@link #UNUSED}. */
  private final int[] compactPlace;

  private final IntStream.Builder ghosts = IntStream.builder();
  private int ghostCount;

  // The current term: its atoms' places and patches, and the cell shifts that bring them into one
  // image.
  private final int[] places = new int[MAX_ARITY];
  private final int[] owners = new int[MAX_ARITY];
  private final int[] images = new int[3 * MAX_ARITY];

  private BondedWorkListBuilder(
      SimulationPlan plan, ComputeSpec.Bonded spec, List<PatchPositions> inputs) {
    this.plan = plan;
    this.spec = spec;
    this.inputs = inputs;
    this.lattice = plan.grid().lattice().scaled(inputs.get(0).cellScale());
    this.firstPlace = new int[inputs.size() + 1];
    this.patchCoordinates = new int[inputs.size()][];
    this.home = plan.grid().shape().coordinatesOf(spec.home());
    for (int input = 0; input < inputs.size(); input++) {
      firstPlace[input + 1] = firstPlace[input] + inputs.get(input).count();
      patchCoordinates[input] = plan.grid().shape().coordinatesOf(inputs.get(input).patch());
    }
    this.ids = new int[firstPlace[inputs.size()]];

    for (int input = 0; input < inputs.size(); input++) {
      PatchPositions patch = inputs.get(input);
      System.arraycopy(patch.ids(), 0, ids, firstPlace[input], patch.count());
    }
    this.index = SlotIndex.of(ids);
    this.rows = new int[plan.terms().kinds().size()][0];
    this.rowEnds = new int[rows.length];
    this.compactPlace = new int[ids.length];
    Arrays.fill(compactPlace, UNUSED);
  }

  static BondedWorkList build(
      SimulationPlan plan, ComputeSpec.Bonded spec, List<PatchPositions> inputs) {
    // The candidates are found before the builder is made, because both use the thread's one
    // SlotIndex.
    List<int[]> candidates = new ArrayList<>();
    for (PatchPositions input : inputs) {
      PatchBondedTerms patchTerms =
          input.derived(
              PatchBondedTerms.class, patch -> PatchBondedTerms.of(plan.terms(), patch.ids()));
      candidates.add(spec.spanning() ? patchTerms.leaving() : patchTerms.inside());
    }
    BondedWorkListBuilder builder = new BondedWorkListBuilder(plan, spec, inputs);
    for (int[] terms : candidates) {
      int end = (int) ((spec.piece() + 1L) * terms.length / spec.pieces());
      for (int i = (int) ((long) spec.piece() * terms.length / spec.pieces()); i < end; i++) {
        builder.addIfOwned(terms[i]);
      }
    }
    return builder.compact();
  }

  private void addIfOwned(int record) {
    int[] records = plan.terms().records();
    int arity = records[record + BondedTermIndex.ARITY];
    if (locate(records, record + BondedTermIndex.ATOMS, arity)) {
      makeWhole(arity);
      if (!spec.spanning() || startsAtHome(arity)) {
        addRow(
            records[record + BondedTermIndex.KIND],
            records[record + BondedTermIndex.NUMBER],
            arity);
      }
    }
  }

  /**
   * Fills in the places of a term's atoms, and returns whether all of them are in the input
   * patches.
   */
  private boolean locate(int[] records, int atoms, int arity) {
    for (int i = 0; i < arity; i++) {
      places[i] = index.slotOf(records[atoms + i]);
      if (places[i] == SlotIndex.ABSENT) {
        return false;
      }
      owners[i] = inputOf(places[i]);
    }
    return true;
  }

  /** Finds the image of each atom that is nearest to the one before it. */
  private void makeWhole(int arity) {
    for (int i = 1; i < arity; i++) {
      double[] own = inputs.get(owners[i]).positions();
      double[] before = inputs.get(owners[i - 1]).positions();
      int from = 3 * (places[i] - firstPlace[owners[i]]);
      int to = 3 * (places[i - 1] - firstPlace[owners[i - 1]]);
      double dx = before[to] - own[from];
      double dy = before[to + 1] - own[from + 1];
      double dz = before[to + 2] - own[from + 2];
      boolean whole = lattice.isNearestImage(dx, dy, dz);
      for (int axis = 0; axis < 3; axis++) {
        images[3 * i + axis] =
            images[3 * (i - 1) + axis] + (whole ? 0 : lattice.image(axis, dx, dy, dz));
      }
    }
  }

  /** Whether the lowest corner of the patches that the term spans is this compute's home patch. */
  private boolean startsAtHome(int arity) {
    for (int axis = 0; axis < 3; axis++) {
      int count = plan.grid().axes().get(axis).count();
      int lowest = Integer.MAX_VALUE;
      for (int i = 0; i < arity; i++) {
        lowest = Math.min(lowest, patchCoordinates[owners[i]][axis] + images[3 * i + axis] * count);
      }
      if (Math.floorMod(lowest, count) != home[axis]) {
        return false;
      }
    }
    return true;
  }

  /**
   * Adds the current term to the work list. A ghost is entered as the bitwise complement of its
   * number.
   */
  private void addRow(int kind, int number, int arity) {
    int at = rowEnds[kind];
    rowEnds[kind] += 1 + arity;
    if (rowEnds[kind] > rows[kind].length) {
      rows[kind] = Arrays.copyOf(rows[kind], 2 * rowEnds[kind]);
    }
    rows[kind][at] = number;
    for (int i = 0; i < arity; i++) {
      compactPlace[places[i]] = 0;
      boolean moved = (images[3 * i] | images[3 * i + 1] | images[3 * i + 2]) != 0;
      rows[kind][at + 1 + i] = moved ? ~addGhost(i) : places[i];
    }
  }

  private int addGhost(int i) {
    ghosts.add(places[i]).add(images[3 * i]).add(images[3 * i + 1]).add(images[3 * i + 2]);
    return ghostCount++;
  }

  private int inputOf(int place) {
    int input = 0;
    while (place >= firstPlace[input + 1]) {
      input++;
    }
    return input;
  }

  /** Renumbers the places so that only the atoms in use have one. */
  private BondedWorkList compact() {
    int[] slots = new int[ids.length];
    int[] starts = new int[firstPlace.length];
    for (int input = 0; input < inputs.size(); input++) {
      starts[input + 1] = compact(input, slots, starts[input]);
    }
    int atoms = starts[inputs.size()];
    int[] moved = ghosts.build().toArray();
    for (int ghost = 0; ghost < moved.length; ghost += BondedWorkList.GHOST) {
      moved[ghost] = compactPlace[moved[ghost]];
    }
    int[][] work = new int[rows.length][];
    Arrays.setAll(work, kind -> compactRows(kind, atoms));
    return new BondedWorkList(
        inputs.get(0).firstStep(), Arrays.copyOf(slots, atoms), starts, moved, work);
  }

  private int compact(int input, int[] slots, int start) {
    int atoms = start;
    for (int place = firstPlace[input]; place < firstPlace[input + 1]; place++) {
      if (compactPlace[place] != UNUSED) {
        compactPlace[place] = 3 * atoms;
        slots[atoms++] = place - firstPlace[input];
      }
    }
    return atoms;
  }

  private int[] compactRows(int kind, int atoms) {
    int[] work = Arrays.copyOf(rows[kind], rowEnds[kind]);
    int rowLength = 1 + plan.terms().kinds().get(kind).arity();
    for (int row = 0; row < work.length; row += rowLength) {
      for (int i = row + 1; i < row + rowLength; i++) {
        work[i] = work[i] >= 0 ? compactPlace[work[i]] : 3 * (atoms + ~work[i]);
      }
    }
    return work;
  }
}
