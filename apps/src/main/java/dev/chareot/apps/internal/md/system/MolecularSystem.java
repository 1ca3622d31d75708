package dev.chareot.apps.internal.md.system;

import java.util.List;

/**
 * The topology and force field parameters, which stay the same throughout a run.
 *
 * @param groupLeader for a hydrogen or a lone pair, its heavy atom; for any other atom, itself
 * @param cell the cell at the start
 */
public record MolecularSystem(
    AtomProperties atoms,
    List<BondedTerms> bonded,
    ExclusionList exclusions,
    LennardJonesTable lennardJones,
    int[] groupLeader,
    LonePairs lonePairs,
    PeriodicCell cell,
    ExternalConstraints externalConstraints) {
  /** For each atom, the one that decides its patch. */
  public int[] migrationLeaders() {
    return lonePairs.migrationLeaders(groupLeader);
  }
}
