package dev.chareot.runtime.internal.balancing;

import dev.chareot.runtime.Phase;
import java.util.List;

/** What a whole run measured. */
public record Measurements(long chares, int steps, double wallMsPerStep, List<Phase> phases) {}
