/**
 * Load balancing: a {@link dev.chareot.balancers.Balancer} turns a {@link
 * dev.chareot.balancers.Problem} into a {@link dev.chareot.balancers.Mapping}, and a {@link
 * dev.chareot.balancers.Score} says how good that is, beside a {@link
 * dev.chareot.balancers.LowerBound}. Everything here but the builders is immutable. A strategy runs
 * on the thread that calls it, though {@code topo} and {@code partition} also use others, up to
 * {@link dev.chareot.balancers.Problem#threads()}.
 */
@NullMarked
package dev.chareot.balancers;

import org.jspecify.annotations.NullMarked;
