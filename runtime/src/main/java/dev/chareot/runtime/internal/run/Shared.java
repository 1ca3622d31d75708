package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.NoCopy;

/** Has one copy in each JVM. Serializing it writes only its name. */
@NoCopy
public interface Shared {}
