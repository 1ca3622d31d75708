package dev.chareot.benchmarks;

import java.util.function.DoubleSupplier;

/**
 * One figure of a benchmark, not yet measured.
 *
 * @param measure takes the measurement, and returns NaN if this host cannot provide it
 */
public record BenchmarkCase(String name, String unit, DoubleSupplier measure) {}
