package dev.chareot.apps.internal.md.input.structure;

import dev.chareot.apps.internal.md.system.ExclusionList;
import dev.chareot.apps.internal.md.system.LonePairs;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The graph of bonds, from which the exclusions and the hydrogen groups are derived. */
public final class BondGraph {
  private final PsfStructure structure;
  private final int atomCount;
  private final AtomAdjacency bonded;

  /** Builds the graph from bonds given as consecutive pairs of atoms. */
  public BondGraph(PsfStructure structure, int[] bonds) {
    this.structure = structure;
    this.atomCount = structure.atoms().size();
    this.bonded = AtomAdjacency.of(atomCount, bonds);
    refuseRepeatedBonds();
  }

  private void refuseRepeatedBonds() {
    int[] lastSeenFrom = new int[atomCount];
    Arrays.fill(lastSeenFrom, -1);
    for (int atom = 0; atom < atomCount; atom++) {
      for (int at = bonded.start()[atom]; at < bonded.start()[atom + 1]; at++) {
        int partner = bonded.partners()[at];
        if (lastSeenFrom[partner] == atom) {
          throw structure.refuse(
              atom,
              "the bond from %s to %s is listed twice"
                  .formatted(structure.describe(atom), structure.describe(partner)));
        }
        lastSeenFrom[partner] = atom;
      }
    }
  }

  /**
   * For a hydrogen, the first heavy atom bonded to it; for a lone pair, its parent; for any other
   * atom, itself.
   */
  public int[] groupLeaders() {
    int[] leaders = new int[atomCount];
    Arrays.setAll(leaders, this::leaderOf);
    return leaders;
  }

  private int leaderOf(int atom) {
    if (structure.atoms().get(atom).hydrogen()) {
      for (int at = bonded.start()[atom]; at < bonded.start()[atom + 1]; at++) {
        if (!structure.atoms().get(bonded.partners()[at]).hydrogen()) {
          return bonded.partners()[at];
        }
      }
    }
    return structure.lonePairs().parentOf(atom);
  }

  /**
   * Builds the exclusion list. In a ring the shortest path decides, and a pair that the PSF
   * excludes is never a scaled 1-4 pair. A lone pair stands where its parent does in the graph.
   */
  public ExclusionList exclusions(ExclusionPolicy policy) {
    AtomAdjacency explicit = AtomAdjacency.of(atomCount, structure.excludedPairs());
    LonePairs lonePairs = structure.lonePairs();
    AtomAdjacency attached = AtomAdjacency.of(atomCount, lonePairs.parentBonds());
    BondGraphSearch search = new BondGraphSearch(atomCount);
    int[] start = new int[atomCount + 1];
    IntStream.Builder partners = IntStream.builder();
    IntStream.Builder scaled = IntStream.builder();
    for (int atom = 0; atom < atomCount; atom++) {
      search.restartAt(atom);
      search.widenFrontier(attached);
      for (int bonds = 0; bonds < policy.bondsApart(); bonds++) {
        search.expandFrontier(bonded);
        search.widenFrontier(attached);
      }
      if (policy == ExclusionPolicy.SCALED_ONE_FOUR) {
        for (int partner : search.frontier()) {
          if (partner > atom
              && !lists(explicit, atom, partner)
              && !lists(explicit, lonePairs.parentOf(atom), lonePairs.parentOf(partner))) {
            scaled.add(atom).add(partner);
          }
        }
      }
      search.reachPartnersOf(atom, explicit);
      int[] reached = search.sortedOthers();
      for (int partner : reached) {
        partners.add(partner);
      }
      start[atom + 1] = start[atom] + reached.length;
    }
    return new ExclusionList(start, partners.build().toArray(), scaled.build().toArray());
  }

  private static boolean lists(AtomAdjacency neighbours, int atom, int partner) {
    for (int at = neighbours.start()[atom]; at < neighbours.start()[atom + 1]; at++) {
      if (neighbours.partners()[at] == partner) {
        return true;
      }
    }
    return false;
  }
}
