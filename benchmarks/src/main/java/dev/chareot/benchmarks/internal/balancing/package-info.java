/**
 * Times balancing and modelling against baselines. Every run is a new process, the runs of a group
 * are interleaved, and cases that need the same run share its samples. The calling thread waits for
 * each process; nothing here is thread-safe.
 */
@NullMarked
package dev.chareot.benchmarks.internal.balancing;

import org.jspecify.annotations.NullMarked;
