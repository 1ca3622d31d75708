/** PageRank by power iteration, on a Matrix Market file or a generated graph. */
@NullMarked
package dev.chareot.apps.internal.pagerank;

import org.jspecify.annotations.NullMarked;
