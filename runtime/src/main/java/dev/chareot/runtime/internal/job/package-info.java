/**
 * Runs a program: it implements {@link dev.chareot.runtime.Job}, starts a new attempt whenever a
 * JVM is lost, and replaces the workers whenever one joins or leaves.
 *
 * <p>A run ends with one report or one exception, and its workers are stopped either way. The
 * thread that called {@code Chareot.run} runs this package, but for {@code WorkerReplacement},
 * which the root calls and which has a thread of its own.
 */
@NullMarked
package dev.chareot.runtime.internal.job;

import org.jspecify.annotations.NullMarked;
