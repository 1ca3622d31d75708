package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.Phase;
import java.util.List;

/** What a whole run measured. */
public record RunMeasurements(long chares, int steps, double wallMsPerStep, List<Phase> phases) {}
