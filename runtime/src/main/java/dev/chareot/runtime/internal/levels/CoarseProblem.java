package dev.chareot.runtime.internal.levels;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.measurement.WorkerSpeeds;

/**
 * What a strategy is told in a run in levels.
 *
 * @param graph has a vertex for each cluster of chares, and one for all that is pinned to a
 *     processor
 * @param current where most of each vertex's load is
 */
public record CoarseProblem(LoadGraph graph, Mapping current, WorkerSpeeds speeds) {}
