package dev.chareot.runtime.internal.serialization;

/** Means nothing after a restart, so checkpoints leave out the fields that are declared as it. */
public interface Unsaved {}
