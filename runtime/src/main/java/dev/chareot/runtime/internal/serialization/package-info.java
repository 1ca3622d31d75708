/**
 * What can move, how large it is, and how it is copied or turned into bytes.
 *
 * <p>One graph writer serves four ends, each with a policy of its own: bytes for another JVM or a
 * checkpoint, the copy that a receiver gets, the simulator's imitation of a move, and the check at
 * the start of a run. A reader of bytes makes only the classes that {@link
 * dev.chareot.runtime.internal.serialization.MovableTypes#admit} allows.
 */
@NullMarked
package dev.chareot.runtime.internal.serialization;

import org.jspecify.annotations.NullMarked;
