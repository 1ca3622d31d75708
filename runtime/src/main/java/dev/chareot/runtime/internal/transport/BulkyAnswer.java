package dev.chareot.runtime.internal.transport;

/** Marks an answer to a {@link Query} that is to be compressed as it leaves its JVM. */
public record BulkyAnswer(Object answer) {}
