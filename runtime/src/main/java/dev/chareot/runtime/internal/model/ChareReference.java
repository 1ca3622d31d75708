package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.NoCopy;

/**
 * The superclass of every proxy, by which lower layers recognise one. It is a class because HotSpot
 * checks casts to an interface through a cache that all threads write.
 */
@NoCopy
public abstract class ChareReference {
  protected ChareReference() {}
}
