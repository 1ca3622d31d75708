package dev.chareot.runtime.internal.measurement;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.List;

/**
 * A phase that has ended, as a strategy needs it.
 *
 * @param endNanos when the chares stopped
 * @param chares those of the graph's first vertices; any further ones are pinned background work
 */
public record LoadSnapshot(
    long endNanos,
    LoadGraph graph,
    List<ChareAddress> chares,
    Mapping mapping,
    PhaseOutlook outlook) {}
