/**
 * What can move, how large it is, and how it is turned into bytes.
 *
 * <p>The bytes are Kryo's. Inside a JVM, classes and shared objects are numbered as they are met.
 * Between JVMs they go by name, and a reader admits only the names that the program may move.
 * Checkpoints also name every field and enum constant, so that they outlast a recompilation.
 */
@NullMarked
package dev.chareot.runtime.internal.serialization;

import org.jspecify.annotations.NullMarked;
