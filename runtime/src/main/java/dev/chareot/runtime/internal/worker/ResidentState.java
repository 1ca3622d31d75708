package dev.chareot.runtime.internal.worker;

import dev.chareot.runtime.internal.collectives.RareState;
import org.jspecify.annotations.Nullable;

/** The counters and flags of a {@link Resident}, as they travel and as checkpoints hold them. */
public record ResidentState(
    int processor,
    long version,
    int step,
    int resumedStep,
    int nextReduction,
    boolean started,
    boolean pinned,
    @Nullable RareState rare) {}
