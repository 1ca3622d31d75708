package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.TypeTag;
import java.util.LinkedHashSet;

/**
 * What a {@code HashSet} becomes if its keys get new hash codes. Unlike in a set that the program
 * made linked, its order came from hashing.
 */
@TypeTag("chareot.order-keeping-set")
public final class OrderKeepingSet<E> extends LinkedHashSet<E> {}
