package dev.chareot.apps.internal.md.input.structure;

/**
 * An adjacency list in compressed sparse rows: atom a's partners are from {@code start[a]} up to
 * {@code start[a + 1]}.
 */
record AtomAdjacency(int[] start, int[] partners) {
  /** Lists each pair under both of its atoms. */
  static AtomAdjacency of(int atomCount, int[] pairs) {
    int[] start = new int[atomCount + 1];
    for (int atom : pairs) {
      start[atom + 1]++;
    }
    for (int atom = 0; atom < atomCount; atom++) {
      start[atom + 1] += start[atom];
    }
    int[] next = start.clone();
    int[] partners = new int[pairs.length];
    for (int at = 0; at < pairs.length; at++) {
      partners[next[pairs[at]]++] = pairs[at ^ 1];
    }
    return new AtomAdjacency(start, partners);
  }
}
