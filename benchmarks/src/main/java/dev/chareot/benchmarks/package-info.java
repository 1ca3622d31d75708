/**
 * The benchmarks and studies that {@code chareot bench} runs. They use only the public API of the
 * other modules, and return their results as data: flags, printing and result files belong to the
 * caller. Nothing is measured until a case or a part of a study is asked for its result, which it
 * then computes on the calling thread. Measure one at a time, or they will compete for the cores.
 */
@NullMarked
package dev.chareot.benchmarks;

import org.jspecify.annotations.NullMarked;
