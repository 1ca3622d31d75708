/**
 * Writes and reads object graphs of any depth, and keeps their sharing and their cycles.
 *
 * <p>Nothing here recurses, so no graph overflows the stack. A {@link
 * dev.chareot.runtime.internal.serialization.graph.TypeSerializer} handles one object: it writes
 * primitives and lists references, and the writer visits those next. The reader creates each object
 * after those that it refers to.
 *
 * <p>In a cycle that is impossible, so each object of a cycle is first allocated empty, and then
 * linked to the others. Whatever runs the program's code, such as hashing a key or calling {@code
 * readObject}, waits until the whole cycle is linked.
 *
 * <p>One thread owns each writer and reader. Serializers have no state, and any thread may use
 * them.
 */
@NullMarked
package dev.chareot.runtime.internal.serialization.graph;

import org.jspecify.annotations.NullMarked;
