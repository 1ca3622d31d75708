/**
 * Saves a run while its chares are held at a barrier, and reads it back.
 *
 * <p>The root waits until no message is on its way and keeps the program from sending. Each worker
 * then pauses and streams its chares, and the state of its {@link
 * dev.chareot.runtime.internal.model.Snapshottable} protocols, into a shard in its own JVM's store
 * and a buddy's. So a checkpoint holds no messages in flight, and nothing that depends on the
 * number of workers. Each worker's thread owns its {@link
 * dev.chareot.runtime.internal.checkpoint.WorkerSnapshotter} and {@link
 * dev.chareot.runtime.internal.checkpoint.ShardReader}, and the root's owns the rest.
 */
@NullMarked
package dev.chareot.runtime.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
