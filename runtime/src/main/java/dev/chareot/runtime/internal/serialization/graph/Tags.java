package dev.chareot.runtime.internal.serialization.graph;

/** The number that starts each value of a stream. Checkpoints hold these. */
final class Tags {
  static final int NULL = 0;

  /** The number of an earlier object follows. Objects are numbered as they begin. */
  static final int EARLIER = 1;

  /** The index of an attachment follows. */
  static final int ATTACHED = 2;

  /** What an object had written in its place follows. */
  static final int REPLACED = 3;

  /** The description of a class follows, and then an object of it. */
  static final int NEW_CLASS = 4;

  /** From here on, an object of a class that has been described, in the order of description. */
  static final int FIRST_CLASS = 5;

  private Tags() {}
}
