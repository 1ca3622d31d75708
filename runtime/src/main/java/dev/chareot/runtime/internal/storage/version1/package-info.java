/**
 * Reads the sections of checkpoint format 1, which are in Kryo 5's encoding. Nothing writes that
 * format, and the classes that it can hold are fixed. Frozen tables turn its Java names into tags,
 * so it keeps opening however Chareot's classes and fields are renamed.
 *
 * <p>A reader runs on the thread that owns its codec.
 */
@NullMarked
package dev.chareot.runtime.internal.storage.version1;

import org.jspecify.annotations.NullMarked;
