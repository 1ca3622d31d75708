/**
 * Lowers the load on the busiest link, which hop-bytes do not measure. The result is kept only if
 * that link falls by much more than hop-bytes rise. This runs on the thread that directs the
 * search.
 */
@NullMarked
package dev.chareot.balancers.internal.topo.links;

import org.jspecify.annotations.NullMarked;
