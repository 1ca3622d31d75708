package dev.chareot.runtime.internal.measurement;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.LoadHistory;
import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.List;

/**
 * A run's loads and traffic at one step, as a strategy needs them.
 *
 * @param graph has the loads that are forecast
 * @param chares those of the graph's first vertices; any further ones are pinned background work
 * @param workers where each vertex runs, which for a chare on loan is not its processor's worker
 * @param lendable false once a chare has asked for its processor
 * @param history the observed loads, up to this step
 * @param costNanos the time on a core that taking it cost
 */
public record LoadSnapshot(
    int step,
    LoadGraph graph,
    List<ChareAddress> chares,
    Mapping mapping,
    int[] workers,
    WorkerSpeeds speeds,
    boolean lendable,
    LoadHistory history,
    long costNanos) {}
