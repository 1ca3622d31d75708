package dev.chareot.apps.internal.md.system;

import java.util.List;

/**
 * The part of a {@link Simulation} that every JVM needs: all but the initial state.
 *
 * @param firstStep the number that the log gives to the initial coordinates
 */
public record SimulationModel(
    MolecularSystem system,
    NonbondedSettings nonbonded,
    DynamicsSettings dynamics,
    int firstStep,
    List<ScriptStage> stages,
    OutputSchedule schedule) {}
