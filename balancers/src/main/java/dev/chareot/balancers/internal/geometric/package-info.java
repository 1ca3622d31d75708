/**
 * The strategies that cut the program's own space, and the coordinates that they give to chares
 * without any. They use no random numbers, keep no state between calls, and run on the caller's
 * thread.
 */
@NullMarked
package dev.chareot.balancers.internal.geometric;

import org.jspecify.annotations.NullMarked;
