package dev.chareot.apps.internal.md.system;

import java.util.Arrays;

/**
 * The pairs of atoms that the ordinary nonbonded sum excludes, in compressed sparse rows.
 *
 * @param start atom a's partners are {@code partners[start[a]]} up to {@code partners[start[a +
 *     1]]}
 * @param partners ascending for each atom; a pair is listed under both of its atoms
 * @param scaledPairs the left-out 1-4 pairs that interact with their 1-4 parameters instead, two
 *     atoms in a row, each pair once
 */
public record ExclusionList(int[] start, int[] partners, int[] scaledPairs) {
  /** The index of a pair in {@link #partners}, or a negative number if the pair is not excluded. */
  public int find(int atom, int other) {
    return Arrays.binarySearch(partners, start[atom], start[atom + 1], other);
  }
}
