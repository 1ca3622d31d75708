package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;

/** Has one copy in each JVM. Serializing it writes only its name. */
@TypeTag("chareot.handle")
@NoCopy
public interface Shared {}
