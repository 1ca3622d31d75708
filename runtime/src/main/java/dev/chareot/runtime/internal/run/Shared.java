package dev.chareot.runtime.internal.run;

/** Has one copy in each JVM. Serializing it writes only its number in the {@link Catalog}. */
public interface Shared {}
