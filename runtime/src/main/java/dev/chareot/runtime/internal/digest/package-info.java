/**
 * Digests of object graphs, which tell whether two JVMs, or two runs, have the same data.
 *
 * <p>A digest depends on content alone: not on identity, on the order of a hash table, on whether
 * equal objects outside a cycle are shared, or on the JVM. It has 64 bits, and guards against
 * accidents, not forgery. Checkpoints hold digests, so the way they are computed is part of their
 * format.
 */
@NullMarked
package dev.chareot.runtime.internal.digest;

import org.jspecify.annotations.NullMarked;
