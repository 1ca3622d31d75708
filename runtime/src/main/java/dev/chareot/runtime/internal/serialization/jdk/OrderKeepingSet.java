package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.TypeTag;
import java.util.LinkedHashSet;

/**
 * The class that a {@code HashSet} is deserialized as if its keys have new hash codes, so that it
 * keeps its order. A class of its own tells digests that this order came from hashing, and not from
 * the program.
 */
@TypeTag("chareot.order-keeping-set")
public final class OrderKeepingSet<E> extends LinkedHashSet<E> {}
