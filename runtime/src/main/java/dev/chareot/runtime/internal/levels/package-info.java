/**
 * Measures and balances a run that has too many chares for its leader to collect their figures.
 *
 * <p>The root asks along the tree. Each worker hands its figures to its JVM's first worker, and
 * those work out a phase's totals, or a plan, together. A JVM keeps the orders for its own chares
 * until the root has them carried out. Each worker's thread owns its {@link
 * dev.chareot.runtime.internal.levels.LevelsNode}, and the root's owns the {@link
 * dev.chareot.runtime.internal.levels.LevelsRoot}.
 */
@NullMarked
package dev.chareot.runtime.internal.levels;

import org.jspecify.annotations.NullMarked;
