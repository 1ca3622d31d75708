package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** A page, numbered from 1 as in its file, and its rank. */
@TypeTag("pagerank.ranked-page")
public record RankedPage(@MemberTag(1) int page, @MemberTag(2) double rank) {}
