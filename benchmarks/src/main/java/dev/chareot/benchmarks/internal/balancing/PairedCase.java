package dev.chareot.benchmarks.internal.balancing;

import dev.chareot.benchmarks.BenchmarkTarget;
import org.jspecify.annotations.Nullable;

/**
 * One row of the benchmark, not yet measured: a figure of one run, over the same figure of another.
 *
 * @param baseline null if the figure stands by itself
 * @param target null if the figure is only shown
 */
record PairedCase(
    String name,
    RunMetric metric,
    TimedRun run,
    @Nullable TimedRun baseline,
    @Nullable BenchmarkTarget target) {}
