package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.decomposition.PatchAxis;
import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import dev.chareot.apps.internal.md.decomposition.TermIndex;
import dev.chareot.apps.internal.md.forces.Snapshot;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Finds the terms that a bonded compute owns. Places count through all its inputs in a row. */
final class BondedListBuilder {
  private static final int MAX_ARITY = 8;

  private final Model model;
  private final ComputeSpec.Bonded spec;
  private final List<Snapshot> inputs;
  private final int[] firstPlace;
  private final int[][] patchCoordinates;
  private final int[] home;
  private final int[] ids;
  private final SlotIndex index;
  private final int[][] rows;
  private final int[] rowEnds;
  private final BitSet used = new BitSet();
  private final int[] places = new int[MAX_ARITY];

  private BondedListBuilder(Model model, ComputeSpec.Bonded spec, List<Snapshot> inputs) {
    this.model = model;
    this.spec = spec;
    this.inputs = inputs;
    this.firstPlace = new int[inputs.size() + 1];
    this.patchCoordinates = new int[inputs.size()][];
    this.home = model.grid().shape().coordinatesOf(spec.home());
    this.ids = new int[inputs.stream().mapToInt(Snapshot::count).sum()];
    for (int input = 0; input < inputs.size(); input++) {
      Snapshot patch = inputs.get(input);
      System.arraycopy(patch.ids(), 0, ids, firstPlace[input], patch.count());
      firstPlace[input + 1] = firstPlace[input] + patch.count();
      patchCoordinates[input] = model.grid().shape().coordinatesOf(patch.patch());
    }
    this.index = SlotIndex.of(ids);
    this.rows = new int[model.terms().kinds().size()][0];
    this.rowEnds = new int[rows.length];
  }

  static BondedList build(Model model, ComputeSpec.Bonded spec, List<Snapshot> inputs) {
    BondedListBuilder builder = new BondedListBuilder(model, spec, inputs);
    for (int place = spec.piece(); place < builder.ids.length; place += spec.pieces()) {
      builder.addTermsLedBy(builder.ids[place]);
    }
    return builder.compact();
  }

  private void addTermsLedBy(int atom) {
    TermIndex terms = model.terms();
    if (spec.spanning() && !terms.leadsBeyondGroup(atom)) {
      return;
    }
    int[] records = terms.records();
    int end = terms.firstRecord(atom + 1);
    for (int at = terms.firstRecord(atom); at < end; ) {
      int arity = records[at + TermIndex.ARITY];
      if (locate(records, at + TermIndex.ATOMS, arity)
          && (!spec.spanning() || spansFromHome(arity))) {
        addRow(records[at + TermIndex.KIND], records[at + TermIndex.NUMBER], arity);
      }
      at += TermIndex.ATOMS + arity;
    }
  }

  private void addRow(int kind, int number, int arity) {
    int at = rowEnds[kind];
    rowEnds[kind] += 1 + arity;
    if (rowEnds[kind] > rows[kind].length) {
      rows[kind] = Arrays.copyOf(rows[kind], 2 * rowEnds[kind]);
    }
    rows[kind][at] = number;
    for (int i = 0; i < arity; i++) {
      rows[kind][at + 1 + i] = places[i];
      used.set(places[i]);
    }
  }

  /** Fills in the places of a term's atoms, and says whether they are all here. */
  private boolean locate(int[] records, int atoms, int arity) {
    for (int i = 0; i < arity; i++) {
      places[i] = index.slotOf(records[atoms + i]);
      if (places[i] == SlotIndex.ABSENT) {
        return false;
      }
    }
    return true;
  }

  private boolean spansFromHome(int arity) {
    int first = inputOf(places[0]);
    boolean spans = false;
    for (int i = 1; i < arity; i++) {
      spans |= places[i] < firstPlace[first] || places[i] >= firstPlace[first + 1];
    }
    return spans && startsAtHome(arity, 0) && startsAtHome(arity, 1) && startsAtHome(arity, 2);
  }

  /** Whether the lowest patch of the term, made whole across the cell's faces, is the home. */
  private boolean startsAtHome(int arity, int axis) {
    PatchAxis cut = model.grid().axes().get(axis);
    int lowest = Integer.MAX_VALUE;
    for (int i = 0; i < arity; i++) {
      double apart = position(places[i], axis) - position(places[0], axis);
      int images = cut.periodic() ? (int) Math.rint(apart / cut.period()) : 0;
      lowest = Math.min(lowest, patchCoordinates[inputOf(places[i])][axis] - images * cut.count());
    }
    return Math.floorMod(lowest, cut.count()) == home[axis];
  }

  private double position(int place, int axis) {
    int input = inputOf(place);
    return inputs.get(input).positions()[3 * (place - firstPlace[input]) + axis];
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
    int[] slots = used.stream().toArray();
    int[] compactPlace = new int[ids.length];
    int[] starts = new int[firstPlace.length];
    for (int atom = 0; atom < slots.length; atom++) {
      int input = inputOf(slots[atom]);
      compactPlace[slots[atom]] = 3 * atom;
      slots[atom] -= firstPlace[input];
      starts[input + 1]++;
    }
    for (int input = 0; input < inputs.size(); input++) {
      starts[input + 1] += starts[input];
    }
    int[][] work = new int[rows.length][];
    Arrays.setAll(work, kind -> Arrays.copyOf(rows[kind], rowEnds[kind]));
    for (int kind = 0; kind < work.length; kind++) {
      int rowLength = 1 + model.terms().kinds().get(kind).arity();
      for (int row = 0; row < work[kind].length; row += rowLength) {
        for (int i = row + 1; i < row + rowLength; i++) {
          work[kind][i] = compactPlace[work[kind][i]];
        }
      }
    }
    return new BondedList(inputs.get(0).firstStep(), slots, starts, work);
  }
}
