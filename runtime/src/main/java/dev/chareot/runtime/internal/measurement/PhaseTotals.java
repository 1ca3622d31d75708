package dev.chareot.runtime.internal.measurement;

import dev.chareot.balancers.LoadGraph;

/**
 * All that the leader learns of a phase in levels.
 *
 * @param processors a vertex for each, with its load in a step and, if an observer watches, its
 *     heaviest traffic
 * @param loadless whether no chare had any load, so that each was counted as 1
 * @param speeds as measured
 * @param otherBytes as {@link JvmFigures#otherBytes}, for all JVMs
 */
public record PhaseTotals(
    LoadGraph processors,
    boolean loadless,
    WorkerSpeeds speeds,
    double hopBytes,
    double hopsPerByte,
    double maxLinkBytes,
    double[] otherBytes) {}
