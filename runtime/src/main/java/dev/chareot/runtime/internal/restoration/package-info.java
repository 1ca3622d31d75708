/**
 * Brings a run's state to new workers: from a checkpoint's shards, or from the workers of the
 * roster before.
 *
 * <p>Each worker takes items from a source in its own JVM, and sends each chare to the worker that
 * is to run it, a few megabytes at a time. Only what is not a chare goes to the root, so no JVM
 * holds more than its share. No chare runs until all are in place and their homes know where. A
 * {@link dev.chareot.runtime.internal.restoration.HandoverPool} is shared by a JVM's threads; the
 * rest belongs to one worker's.
 */
@NullMarked
package dev.chareot.runtime.internal.restoration;

import org.jspecify.annotations.NullMarked;
