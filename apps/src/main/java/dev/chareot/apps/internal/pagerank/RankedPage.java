package dev.chareot.apps.internal.pagerank;

/** A page, numbered from 1 as in its file, and its rank. */
public record RankedPage(int page, double rank) {}
