package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import dev.chareot.apps.internal.md.decomposition.TermIndex;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.system.Lattice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the terms that a bonded compute owns. Places count through all its inputs in a row. */
final class BondedListBuilder {
  private static final int MAX_ARITY = 8;
  private static final int UNUSED = -1;

  private final Model model;
  private final ComputeSpec.Bonded spec;
  private final List<Snapshot> inputs;
  private final Lattice lattice;
  private final int[] firstPlace;
  private final int[][] patchCoordinates;
  private final int[] home;
  private final int[] ids;

  private final SlotIndex index;
  private final int[][] rows;
  private final int[] rowEnds;

  /** For each place, where its atom is in the compact copy; or {@link #UNUSED}. */
  private final int[] compactPlace;

  private final IntStream.Builder ghosts = IntStream.builder();
  private int ghostCount;

  // The term at hand: its atoms, and the cells that each must be moved to make the term whole.
  private final int[] places = new int[MAX_ARITY];
  private final int[] owners = new int[MAX_ARITY];
  private final int[] images = new int[3 * MAX_ARITY];

  private BondedListBuilder(Model model, ComputeSpec.Bonded spec, List<Snapshot> inputs) {
    this.model = model;
    this.spec = spec;
    this.inputs = inputs;
    this.lattice = model.grid().lattice().stretched(inputs.get(0).stretch());
    this.firstPlace = new int[inputs.size() + 1];
    this.patchCoordinates = new int[inputs.size()][];
    this.home = model.grid().shape().coordinatesOf(spec.home());
    for (int input = 0; input < inputs.size(); input++) {
      firstPlace[input + 1] = firstPlace[input] + inputs.get(input).count();
      patchCoordinates[input] = model.grid().shape().coordinatesOf(inputs.get(input).patch());
    }
    this.ids = new int[firstPlace[inputs.size()]];

    for (int input = 0; input < inputs.size(); input++) {
      Snapshot patch = inputs.get(input);
      System.arraycopy(patch.ids(), 0, ids, firstPlace[input], patch.count());
    }
    this.index = SlotIndex.of(ids);
    this.rows = new int[model.terms().kinds().size()][0];
    this.rowEnds = new int[rows.length];
    this.compactPlace = new int[ids.length];
    Arrays.fill(compactPlace, UNUSED);
  }

  static BondedList build(Model model, ComputeSpec.Bonded spec, List<Snapshot> inputs) {
    // These come first, because finding them takes the thread's slot index.
    List<int[]> candidates = new ArrayList<>();
    for (Snapshot input : inputs) {
      LedTerms led =
          input.derived(LedTerms.class, patch -> LedTerms.of(model.terms(), patch.ids()));
      candidates.add(spec.spanning() ? led.leaving() : led.inside());
    }
    BondedListBuilder builder = new BondedListBuilder(model, spec, inputs);
    for (int[] terms : candidates) {
      int end = (int) ((spec.piece() + 1L) * terms.length / spec.pieces());
      for (int i = (int) ((long) spec.piece() * terms.length / spec.pieces()); i < end; i++) {
        builder.addIfOwned(terms[i]);
      }
    }
    return builder.compact();
  }

  private void addIfOwned(int record) {
    int[] records = model.terms().records();
    int arity = records[record + TermIndex.ARITY];
    if (locate(records, record + TermIndex.ATOMS, arity)) {
      makeWhole(arity);
      if (!spec.spanning() || startsAtHome(arity)) {
        addRow(records[record + TermIndex.KIND], records[record + TermIndex.NUMBER], arity);
      }
    }
  }

  /** Fills in the places of a term's atoms, and says whether they are all here. */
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

  /** Whether the lowest patch of the whole term is the home. */
  private boolean startsAtHome(int arity) {
    for (int axis = 0; axis < 3; axis++) {
      int count = model.grid().axes().get(axis).count();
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

  /** A ghost is entered as the complement of its number. */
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
  private BondedList compact() {
    int[] slots = new int[ids.length];
    int[] starts = new int[firstPlace.length];
    for (int input = 0; input < inputs.size(); input++) {
      starts[input + 1] = compact(input, slots, starts[input]);
    }
    int atoms = starts[inputs.size()];
    int[] moved = ghosts.build().toArray();
    for (int ghost = 0; ghost < moved.length; ghost += BondedList.GHOST) {
      moved[ghost] = compactPlace[moved[ghost]];
    }
    int[][] work = new int[rows.length][];
    Arrays.setAll(work, kind -> compactRows(kind, atoms));
    return new BondedList(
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
    int rowLength = 1 + model.terms().kinds().get(kind).arity();
    for (int row = 0; row < work.length; row += rowLength) {
      for (int i = row + 1; i < row + rowLength; i++) {
        work[i] = work[i] >= 0 ? compactPlace[work[i]] : 3 * (atoms + ~work[i]);
      }
    }
    return work;
  }
}
