/**
 * Reads the sections of checkpoint format 1, which are in Kryo 5's encoding. Nothing writes that
 * format, and the classes that it can hold are fixed.
 */
@NullMarked
package dev.chareot.runtime.internal.storage.version1;

import org.jspecify.annotations.NullMarked;
