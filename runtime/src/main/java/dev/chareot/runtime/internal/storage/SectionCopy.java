package dev.chareot.runtime.internal.storage;

import org.jspecify.annotations.Nullable;

/**
 * One JVM's copy of a section.
 *
 * @param path as in {@link Holding}
 */
public record SectionCopy(long checkpointId, @Nullable String path, ShardSection section) {}
