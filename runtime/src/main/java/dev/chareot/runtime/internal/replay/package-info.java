/**
 * Records what the program's thread has received and sent, so that it can be run to the same place
 * again.
 *
 * <p>A thread cannot be saved. Run again with the same values, the program makes the same
 * collections, read-only values and channels, and the sends that it had made before the checkpoint
 * are dropped. A replay that sends something else is refused. The program's thread and the root's
 * both use these classes, which lock.
 */
@NullMarked
package dev.chareot.runtime.internal.replay;

import org.jspecify.annotations.NullMarked;
