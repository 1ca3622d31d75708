/**
 * Checkpoints, and going on from one after a restart, a loss or a regrouping.
 *
 * <p>A checkpoint is taken while the chares are held at a point. The root waits until no message is
 * on its way, keeps the program from sending, and collects every worker's chares. So it holds no
 * messages, and nothing that depends on the number of workers.
 *
 * <p>The program's thread cannot be saved, so it is <em>replayed</em>. The {@link
 * dev.chareot.runtime.internal.checkpoint.Journal} has the values that it had received and the
 * number of messages that it had sent. Run again, it makes the same collections, read-only values
 * and channels, gets the same values, and has that many sends dropped. Then the chares come back.
 */
@NullMarked
package dev.chareot.runtime.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
