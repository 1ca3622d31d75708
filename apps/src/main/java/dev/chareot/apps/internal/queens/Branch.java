package dev.chareot.apps.internal.queens;

/** A branch of the search. It does all its work when it starts, and takes no messages. */
interface Branch {}
