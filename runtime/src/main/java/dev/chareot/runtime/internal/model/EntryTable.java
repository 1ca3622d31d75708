package dev.chareot.runtime.internal.model;

/** A collection's entry methods. The layer that makes proxies provides the implementation. */
public interface EntryTable {}
