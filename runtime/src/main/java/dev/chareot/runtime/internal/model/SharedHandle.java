package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;

/** An object of which each JVM has its own copy, so that serializing it writes only its name. */
@NoCopy
@TypeTag("chareot.handle")
public interface SharedHandle {}
