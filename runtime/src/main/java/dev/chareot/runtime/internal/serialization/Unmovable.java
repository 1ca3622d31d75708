package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.internal.run.Abort;

/** Something that would have to be serialized cannot be. */
final class Unmovable extends Abort {
  private final String what;

  Unmovable(String path, String what) {
    super(
        path
            + " cannot move between workers: it is "
            + what
            + ". Keep plain data there, or make the field transient and rebuild it in afterMove()");
    this.what = what;
  }

  /** The same complaint, for a value found at another path. */
  Unmovable at(String path) {
    return new Unmovable(path, what);
  }
}
