/**
 * The cost that {@code topo} minimizes, in forms that make one move cheap to evaluate. A {@link
 * dev.chareot.balancers.internal.topo.cost.MappingModel} never changes, so all threads of a search
 * share it. An {@link dev.chareot.balancers.internal.topo.cost.IncrementalPlacement} is mutable and
 * belongs to one thread.
 */
@NullMarked
package dev.chareot.balancers.internal.topo.cost;

import org.jspecify.annotations.NullMarked;
