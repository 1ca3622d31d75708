package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunSummary;
import java.util.List;
import java.util.Optional;

/** What a whole run measured. */
public record RunMeasurements(
    long chares,
    int steps,
    double wallMsPerStep,
    List<Phase> phases,
    Optional<RunSummary> summary) {}
