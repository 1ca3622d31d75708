/** First mappings, made by halving the machine and the chares together. Not public API. */
@NullMarked
package dev.chareot.balancers.internal.topo.bisection;

import org.jspecify.annotations.NullMarked;
