package dev.chareot.runtime.internal.serialization.graph;

/** The markers that start each value of a stream. They are part of the checkpoint format. */
final class ValueMarkers {
  static final int NULL = 0;

  /** The number of an earlier object follows. Objects are numbered as they begin. */
  static final int EARLIER = 1;

  /** The index of an attachment follows. */
  static final int ATTACHED = 2;

  /** The object's replacement, as from {@code writeReplace}, follows. */
  static final int REPLACED = 3;

  /** The description of a class follows, and then an object of it. */
  static final int NEW_CLASS = 4;

  /** From here on, an object of a class that has been described, in the order of description. */
  static final int FIRST_CLASS = 5;

  private ValueMarkers() {}
}
