package dev.chareot.runtime.internal.serialization.jdk;

import java.util.LinkedHashSet;

/**
 * What a {@code HashSet} becomes if its keys get new hash codes. Unlike in a set that the program
 * made linked, its order came from hashing. Checkpoints hold this class's name.
 */
public final class OrderKeepingSet<E> extends LinkedHashSet<E> {}
