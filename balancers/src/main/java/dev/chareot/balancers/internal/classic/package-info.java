/**
 * The strategies that ignore distances, both in the program's space and on the machine. None moves
 * a pinned chare. They keep no state between calls, and run on the caller's thread.
 */
@NullMarked
package dev.chareot.balancers.internal.classic;

import org.jspecify.annotations.NullMarked;
