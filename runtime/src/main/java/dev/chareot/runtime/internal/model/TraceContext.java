package dev.chareot.runtime.internal.model;

/**
 * Travels with a message or a contribution, and identifies it in its phase's timeline. It means
 * nothing after a restart, so checkpoints hold null in its place.
 */
public interface TraceContext {}
