/**
 * Serializers for the program's own classes: by their fields, by the hooks of Java's serialization,
 * or by functions that the program has registered.
 *
 * <p>A hook gets streams that only record and replay. The objects that it writes are visited after
 * it has returned, so hooks add nothing to the stack however deep the graph is.
 */
@NullMarked
package dev.chareot.runtime.internal.serialization.objects;

import org.jspecify.annotations.NullMarked;
