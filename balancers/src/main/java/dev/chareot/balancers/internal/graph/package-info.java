/** The primitive arrays behind a load graph. Not public API. */
@NullMarked
package dev.chareot.balancers.internal.graph;

import org.jspecify.annotations.NullMarked;
