package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.BondedTermIndex;
import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import java.util.Arrays;

/**
 * The bonded terms whose first atom is in one patch, as offsets into {@link
 * BondedTermIndex#records}.
 *
 * @param inside those with every atom in the patch
 * @param leaving the others, which are few; each of eight computes searches them for its own
 */
record PatchBondedTerms(int[] inside, int[] leaving) {
  static PatchBondedTerms of(BondedTermIndex terms, int[] ids) {
    int count = 0;
    for (int atom : ids) {
      count += terms.countStartingAt(atom);
    }
    SlotIndex slots = SlotIndex.of(ids);
    int[] records = terms.records();
    int[] sorted = new int[count];
    int inside = 0;
    int leaving = count;
    for (int atom : ids) {
      int end = terms.firstRecord(atom + 1);
      for (int at = terms.firstRecord(atom);
          at < end;
          at += BondedTermIndex.ATOMS + records[at + BondedTermIndex.ARITY]) {
        sorted[isInside(records, at, slots) ? inside++ : --leaving] = at;
      }
    }
    return new PatchBondedTerms(
        Arrays.copyOf(sorted, inside), Arrays.copyOfRange(sorted, inside, count));
  }

  private static boolean isInside(int[] records, int record, SlotIndex slots) {
    for (int i = 1; i < records[record + BondedTermIndex.ARITY]; i++) {
      if (slots.slotOf(records[record + BondedTermIndex.ATOMS + i]) == SlotIndex.ABSENT) {
        return false;
      }
    }
    return true;
  }
}
