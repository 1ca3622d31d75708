package dev.chareot.apps.internal.md.decomposition;

import dev.chareot.apps.internal.md.system.BondedTerms;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Finds the bonded terms, of every kind, that an atom is the first atom of. */
public final class TermIndex {
  private final List<BondedTerms> kinds;
  private final int[] start;
  private final int[] kind;
  private final int[] term;
  private final BitSet leadsBeyondGroup = new BitSet();

  public TermIndex(List<BondedTerms> kinds, int[] groupLeader) {
    this.kinds = kinds;
    this.start = new int[groupLeader.length + 1];
    for (BondedTerms terms : kinds) {
      for (int i = 0; i < terms.atoms().length; i += terms.arity()) {
        start[terms.atoms()[i] + 1]++;
      }
    }
    Arrays.parallelPrefix(start, Integer::sum);
    this.kind = new int[count()];
    this.term = new int[count()];
    int[] next = start.clone();
    for (int k = 0; k < kinds.size(); k++) {
      int[] atoms = kinds.get(k).atoms();
      int arity = kinds.get(k).arity();
      for (int i = 0; i < atoms.length; i++) {
        int first = atoms[i - i % arity];
        if (i % arity == 0) {
          kind[next[first]] = k;
          term[next[first]++] = i / arity;
        } else if (groupLeader[atoms[i]] != groupLeader[first]) {
          leadsBeyondGroup.set(first);
        }
      }
    }
  }

  public List<BondedTerms> kinds() {
    return kinds;
  }

  public int count() {
    return start[start.length - 1];
  }

  /** An atom's entries run from here to the next atom's. */
  public int firstEntry(int atom) {
    return start[atom];
  }

  public int kindOf(int entry) {
    return kind[entry];
  }

  public int termOf(int entry) {
    return term[entry];
  }

  int countLedBy(int atom) {
    return start[atom + 1] - start[atom];
  }

  /** Whether any of an atom's terms could span patches. A water's never do. */
  public boolean leadsBeyondGroup(int atom) {
    return leadsBeyondGroup.get(atom);
  }

  boolean anyLeavesItsGroup() {
    return !leadsBeyondGroup.isEmpty();
  }
}
