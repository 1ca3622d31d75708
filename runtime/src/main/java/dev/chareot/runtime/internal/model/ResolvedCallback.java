package dev.chareot.runtime.internal.model;

/** A callback that is plain data, and so can travel without a check of its code. */
public interface ResolvedCallback {}
