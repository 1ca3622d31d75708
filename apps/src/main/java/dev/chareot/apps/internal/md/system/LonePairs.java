package dev.chareot.apps.internal.md.system;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A system's lone pairs: massless sites whose positions follow from those of their host atoms.
 *
 * @param sites the lone pairs, ascending
 * @param atoms {@link #ARITY} for each: the lone pair, its parent, and its second and third hosts.
 *     One with two hosts repeats the second.
 */
public record LonePairs(int[] sites, int[] atoms, List<LonePairGeometry> geometry) {
  public static final int ARITY = 4;

  /** One lone pair, with its entries of {@link LonePairs#atoms}. */
  public record Entry(int[] atoms, LonePairGeometry geometry) {}

  public static LonePairs of(Stream<Entry> entries) {
    List<Entry> sorted =
        entries.sorted(Comparator.comparingInt(entry -> entry.atoms()[0])).toList();
    return new LonePairs(
        sorted.stream().mapToInt(entry -> entry.atoms()[0]).toArray(),
        sorted.stream().flatMapToInt(entry -> Arrays.stream(entry.atoms())).toArray(),
        sorted.stream().map(Entry::geometry).toList());
  }

  public int count() {
    return sites.length;
  }

  public Entry entry(int number) {
    return new Entry(
        Arrays.copyOfRange(atoms, ARITY * number, ARITY * (number + 1)), geometry.get(number));
  }

  /** A lone pair's index in {@link #sites}, or a negative number for any other atom. */
  public int numberOf(int atom) {
    return Arrays.binarySearch(sites, atom);
  }

  /** A lone pair's parent; any other atom is its own. */
  public int parentOf(int atom) {
    int number = numberOf(atom);
    return number < 0 ? atom : atoms[ARITY * number + 1];
  }

  /** Each lone pair, followed by its parent. */
  public int[] parentBonds() {
    int[] pairs = new int[2 * count()];
    Arrays.setAll(pairs, at -> atoms[ARITY * (at / 2) + at % 2]);
    return pairs;
  }

  /**
   * For each atom, the one that decides its patch. The hydrogen groups of a lone pair's hosts make
   * one migration group, led by a parent, which is near its middle.
   */
  public int[] migrationLeaders(int[] groupLeader) {
    if (count() == 0) {
      return groupLeader;
    }
    DisjointSets groups = new DisjointSets(groupLeader.length);
    for (int row = 0; row < atoms.length; row += ARITY) {
      groups.join(atoms[row + 1], groupLeader[atoms[row + 2]]);
      groups.join(atoms[row + 1], groupLeader[atoms[row + 3]]);
    }
    return Arrays.stream(groupLeader).map(groups::root).toArray();
  }
}
