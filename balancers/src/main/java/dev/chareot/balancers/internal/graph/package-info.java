/**
 * The primitive arrays behind a load graph, and the compressed adjacency that the strategies and
 * the bounds share. The order of a vertex's arcs depends only on the input, which keeps mappings
 * repeatable. One thread builds a structure; after that nobody writes to its arrays, so any thread
 * may read it.
 */
@NullMarked
package dev.chareot.balancers.internal.graph;

import org.jspecify.annotations.NullMarked;
