package dev.chareot.runtime.internal.model;

/**
 * Identifies a message or a contribution in its phase's timeline, and travels with it. It means
 * nothing after a restart, so checkpoints hold null in its place.
 */
public interface TraceContext {}
