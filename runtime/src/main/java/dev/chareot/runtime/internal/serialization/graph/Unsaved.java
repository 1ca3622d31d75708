package dev.chareot.runtime.internal.serialization.graph;

/** Means nothing after a restart, so checkpoints hold null in its place. */
public interface Unsaved {}
