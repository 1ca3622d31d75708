package dev.chareot.apps.internal.md.decomposition;

import dev.chareot.apps.internal.md.system.BondedTerms;
import java.util.List;

/**
 * Indexes the bonded terms of every kind by their first atom.
 *
 * <p>The terms are records in one array, so that a compute can scan many quickly. A record holds a
 * term's kind, its number within the kind, its number of atoms, and then the atoms.
 */
public final class BondedTermIndex {
  public static final int KIND = 0;
  public static final int NUMBER = 1;
  public static final int ARITY = 2;
  public static final int ATOMS = 3;

  private final List<BondedTerms> kinds;
  private final int[] start;
  private final int[] termsStartingAt;
  private final int[] records;
  private boolean anyLeavesItsGroup;
  private long count;

  /** Says whether a term, given by its kind and its number, is to be indexed. */
  public interface Filter {
    boolean accepts(BondedTerms terms, int number);
  }

  public BondedTermIndex(List<BondedTerms> kinds, int[] groupLeader) {
    this(kinds, groupLeader, (terms, number) -> true);
  }

  public BondedTermIndex(List<BondedTerms> kinds, int[] groupLeader, Filter filter) {
    this.kinds = kinds;
    this.start = new int[groupLeader.length + 1];
    this.termsStartingAt = new int[groupLeader.length];
    for (BondedTerms terms : kinds) {
      for (int number = 0; number < terms.count(); number++) {
        if (filter.accepts(terms, number)) {
          int first = terms.atoms()[number * terms.arity()];
          start[first + 1] += ATOMS + terms.arity();
          termsStartingAt[first]++;
          count++;
        }
      }
    }
    for (int atom = 0; atom < groupLeader.length; atom++) {
      start[atom + 1] += start[atom];
    }
    this.records = new int[start[groupLeader.length]];
    int[] next = start.clone();
    for (int kind = 0; kind < kinds.size(); kind++) {
      for (int number = 0; number < kinds.get(kind).count(); number++) {
        if (filter.accepts(kinds.get(kind), number)) {
          addRecord(kind, number, next, groupLeader);
        }
      }
    }
  }

  private void addRecord(int kind, int number, int[] next, int[] groupLeader) {
    int[] atoms = kinds.get(kind).atoms();
    int arity = kinds.get(kind).arity();
    int first = atoms[number * arity];
    int at = next[first];
    next[first] += ATOMS + arity;
    records[at + KIND] = kind;
    records[at + NUMBER] = number;
    records[at + ARITY] = arity;
    for (int i = 0; i < arity; i++) {
      records[at + ATOMS + i] = atoms[number * arity + i];
      anyLeavesItsGroup |= groupLeader[atoms[number * arity + i]] != groupLeader[first];
    }
  }

  public List<BondedTerms> kinds() {
    return kinds;
  }

  public long count() {
    return count;
  }

  public int[] records() {
    return records;
  }

  /** Where an atom's records start. They end where the next atom's start. */
  public int firstRecord(int atom) {
    return start[atom];
  }

  public int countStartingAt(int atom) {
    return termsStartingAt[atom];
  }

  /**
   * Whether any term has atoms in two hydrogen groups, and so could span patches. In pure water
   * none has.
   */
  boolean anyLeavesItsGroup() {
    return anyLeavesItsGroup;
  }
}
