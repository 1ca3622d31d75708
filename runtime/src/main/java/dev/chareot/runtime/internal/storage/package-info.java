/**
 * Keeps checkpoints, in a folder or in memory, and finds the one to go on from.
 *
 * <p>A checkpoint is a manifest and a shard for each worker. It appears whole or not at all, an
 * older one is deleted only after a newer is on the disk, and no byte is deserialized before its
 * checksum has been found right. Shards are written and read a section at a time. Workers append to
 * their own shards; everything else is done by the root's thread during an attempt, and by the
 * program's before and between attempts.
 */
@NullMarked
package dev.chareot.runtime.internal.storage;

import org.jspecify.annotations.NullMarked;
