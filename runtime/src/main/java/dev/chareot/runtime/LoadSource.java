package dev.chareot.runtime;

/** What a chare's load is. */
public enum LoadSource {
  /** The time that its entry methods take. */
  MEASURED,
  /** The work that it declares. */
  DECLARED
}
