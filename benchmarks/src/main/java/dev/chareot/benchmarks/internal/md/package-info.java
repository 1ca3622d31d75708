/**
 * Times molecular dynamics on one JVM, on two, and beside other programs. Every run is a new
 * process, which ends when this JVM shuts down, and cases that need the same run share its result.
 * The calling thread waits for each process; nothing here is thread-safe.
 */
@NullMarked
package dev.chareot.benchmarks.internal.md;

import org.jspecify.annotations.NullMarked;
