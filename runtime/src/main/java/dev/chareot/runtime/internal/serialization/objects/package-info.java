/**
 * Serializers for classes outside the JDK: by their fields, by the hooks of Java's serialization,
 * or by functions that the program has registered. Fields that differ from the saved ones are
 * upgraded or refused, and never silently left at zero.
 *
 * <p>A hook gets streams that only record and replay. The objects that it writes are visited after
 * it has returned, so hooks add nothing to the stack however deep the graph is.
 *
 * <p>The serializers have no state. They run on whichever thread owns the writer or the reader.
 */
@NullMarked
package dev.chareot.runtime.internal.serialization.objects;

import org.jspecify.annotations.NullMarked;
