/** The strategies that are blind to communication. Not public API. */
@NullMarked
package dev.chareot.balancers.internal.classic;

import org.jspecify.annotations.NullMarked;
