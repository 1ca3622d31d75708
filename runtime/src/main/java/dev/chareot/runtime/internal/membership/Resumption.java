package dev.chareot.runtime.internal.membership;

import dev.chareot.runtime.internal.model.ChareCollection;
import java.util.List;

/**
 * What the root of a new roster must know from the one before.
 *
 * @param collections those that have started
 * @param migrations the chares that change their JVM
 * @param beganNanos when the chares were stopped
 */
public record Resumption(
    int step,
    List<ChareCollection> collections,
    long migrations,
    long migrationBytes,
    long beganNanos) {}
