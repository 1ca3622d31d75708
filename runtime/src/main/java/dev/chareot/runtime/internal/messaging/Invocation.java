package dev.chareot.runtime.internal.messaging;

import org.jspecify.annotations.Nullable;

/**
 * A call to an entry method, which all the receivers of a multicast share.
 *
 * @param sealed under the simulator, the arguments as they were when sent
 */
public record Invocation(
    EntryMethod method,
    @Nullable Object[] arguments,
    long bytes,
    long priority,
    byte @Nullable [] sealed) {}
