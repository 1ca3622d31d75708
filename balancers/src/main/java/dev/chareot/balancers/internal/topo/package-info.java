/**
 * The topology-aware strategy, and the partitioner that runs the same search; start at {@link
 * dev.chareot.balancers.internal.topo.TopoBalancer}. The caller's thread directs the search, and
 * candidate mappings are bisected and annealed on as many threads as the problem allows. Each
 * candidate has its own random numbers, so unless time runs out the result depends on the seed and
 * never on the number of threads.
 */
@NullMarked
package dev.chareot.balancers.internal.topo;

import org.jspecify.annotations.NullMarked;
