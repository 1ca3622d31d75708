package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.TypeTag;

/** A branch of the search. It does all its work when it starts, and takes no messages. */
@TypeTag("queens.branch")
interface SearchBranch {}
