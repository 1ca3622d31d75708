/**
 * Decides which values can be serialized, measures, copies and digests them, and turns them into
 * bytes.
 *
 * <p>One graph writer serves four purposes, each with its own policy: bytes for another JVM or a
 * checkpoint, the copy that a message's receiver gets, the simulator's imitation of a migration,
 * and the check at the start of a run. All keep sharing and cycles. Deserialization creates only
 * the classes that {@link dev.chareot.runtime.internal.serialization.SerializerRegistry#admit}
 * allows. A checkpoint holds tags in place of Chareot's internal names, so those may change freely.
 *
 * <p>A digest tells whether two JVMs, or two runs, have the same data. It depends on content alone:
 * not on identity, on the order of a hash table, on whether equal objects outside a cycle are
 * shared, on the JVM, or on the Java names and order of tagged fields. It has 64 bits, and guards
 * against accidents, not forgery. Checkpoints hold digests, so the way they are computed is part of
 * their format.
 *
 * <p>The package starts no thread. Each codec, digester and check belongs to one thread; any thread
 * may use the rest.
 */
@NullMarked
package dev.chareot.runtime.internal.serialization;

import org.jspecify.annotations.NullMarked;
