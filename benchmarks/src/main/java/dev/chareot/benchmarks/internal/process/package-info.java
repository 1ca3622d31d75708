/**
 * Starts the processes of a benchmark, and ends them whether the benchmark returns, fails or is
 * stopped by a signal. One thread uses a scope; a shutdown hook may close it at any time.
 */
@NullMarked
package dev.chareot.benchmarks.internal.process;

import org.jspecify.annotations.NullMarked;
