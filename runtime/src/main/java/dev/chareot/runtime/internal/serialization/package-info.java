/**
 * What can move, how large it is, and how it is turned into bytes.
 *
 * <p>The bytes are Kryo's. They pass between the workers of one run and are never stored.
 */
@NullMarked
package dev.chareot.runtime.internal.serialization;

import org.jspecify.annotations.NullMarked;
