package dev.chareot.apps.internal.md.system;

import java.util.stream.IntStream;

/** Union-find over atoms, each of which starts in a set of its own. One thread owns it. */
public final class DisjointSets {
  private final int[] parent;

  public DisjointSets(int atoms) {
    this.parent = IntStream.range(0, atoms).toArray();
  }

  /** Merges the sets of two atoms, under the root of the first. */
  public void join(int first, int second) {
    int joined = root(first);
    parent[root(second)] = joined;
  }

  /** The atom that stands for an atom's set. */
  public int root(int atom) {
    int at = atom;
    while (parent[at] != at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }
}
