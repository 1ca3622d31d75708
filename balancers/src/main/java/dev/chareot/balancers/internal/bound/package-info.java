/** Figures that no mapping can beat, to set beside those of the strategies. */
@NullMarked
package dev.chareot.balancers.internal.bound;

import org.jspecify.annotations.NullMarked;
