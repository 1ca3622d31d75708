package dev.chareot.apps.internal.md.system;

import java.util.List;

/**
 * The topology and force field parameters, which stay the same throughout a run.
 *
 * @param groupLeader for a hydrogen, the heavy atom it is bonded to; for any other atom, itself
 * @param cell the cell at the start
 */
public record MolecularSystem(
    AtomProperties atoms,
    List<BondedTerms> bonded,
    ExclusionList exclusions,
    LennardJonesTable lennardJones,
    int[] groupLeader,
    PeriodicCell cell,
    ExternalConstraints externalConstraints) {}
