/** What {@code topo} minimizes, in forms that make one move cheap to price. Not public API. */
@NullMarked
package dev.chareot.balancers.internal.topo.cost;

import org.jspecify.annotations.NullMarked;
