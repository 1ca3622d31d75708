/**
 * Serializers for the JDK's classes. No other class of the JDK is ever created from a stream, and
 * none of the JDK's own {@code readObject} methods runs.
 *
 * <p>Values and containers are written as their contents, which mean the same in every release of
 * the JDK. Views, wrappers, generators and exceptions are written as their fields, by name.
 *
 * <p>The serializers have no state. They run on whichever thread owns the writer or the reader.
 */
@NullMarked
package dev.chareot.runtime.internal.serialization.jdk;

import org.jspecify.annotations.NullMarked;
