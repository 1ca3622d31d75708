/**
 * Keeps checkpoints, in folders or in memory, and finds the one to go on from.
 *
 * <p>A checkpoint is a manifest and a shard for each worker. Each JVM has a {@link
 * dev.chareot.runtime.internal.storage.ShardStore}, and JVMs that see the same folder make one
 * <em>volume</em>. Every volume gets the manifest, and only after all shards are safe. An older
 * checkpoint is deleted only after every volume has a newer, and no byte is deserialized before its
 * checksum has been found right. Shards are written and read a section at a time. Any thread may
 * use a store. The leader's root uses the rest during an attempt, and its program's thread before
 * and between attempts.
 */
@NullMarked
package dev.chareot.runtime.internal.storage;

import org.jspecify.annotations.NullMarked;
