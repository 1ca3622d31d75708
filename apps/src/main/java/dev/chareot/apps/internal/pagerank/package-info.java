/**
 * The {@code pagerank} program: PageRank by power iteration, on a Matrix Market file or a generated
 * graph.
 *
 * <p>Sums are exact or taken in a fixed order, so the ranks do not depend on the mapping. The
 * program's thread on the leader reads and partitions the graph. Workers run the iterations, inside
 * the entry methods of the page blocks and their links.
 */
@NullMarked
package dev.chareot.apps.internal.pagerank;

import org.jspecify.annotations.NullMarked;
