/**
 * The synthetic program that the balancing benchmark runs. Every step of every load pattern has the
 * same total work, and the result does not depend on where the cells run. The program runs on its
 * own thread, and the cells on the workers.
 */
@NullMarked
package dev.chareot.benchmarks.internal.workload;

import org.jspecify.annotations.NullMarked;
