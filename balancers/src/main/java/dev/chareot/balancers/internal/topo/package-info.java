/**
 * The topology-aware strategy; {@link dev.chareot.balancers.internal.topo.TopoBalancer} explains
 * it. Not public API.
 */
@NullMarked
package dev.chareot.balancers.internal.topo;

import org.jspecify.annotations.NullMarked;
