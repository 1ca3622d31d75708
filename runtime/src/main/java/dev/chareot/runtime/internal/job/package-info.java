/**
 * Runs a program: it implements {@link dev.chareot.runtime.Job}, and starts a new attempt whenever
 * a JVM is lost, joins or leaves.
 *
 * <p>A run ends with one report or one exception, and its workers are stopped either way. The
 * thread that called {@code Chareot.run} runs this package.
 */
@NullMarked
package dev.chareot.runtime.internal.job;

import org.jspecify.annotations.NullMarked;
