package dev.chareot.apps.internal.md.input.tcl;

import java.util.BitSet;
import java.util.OptionalInt;

/**
 * Which parts of a script reach outside Tcl, as a trial has found. Part n follows the script's nth
 * stage, and part 0 precedes them all.
 */
public final class ScriptOutline {
  private final BitSet effects = new BitSet();
  private boolean observesEarly;
  private OptionalInt firstDependent = OptionalInt.empty();

  /** Notes a write or a program. */
  void addEffect(int part) {
    effects.set(part);
  }

  /** Notes a look at a file, a program's output, the clock or the energies. */
  void addObservation(int part) {
    if (part == 0) {
      observesEarly = true;
    } else if (firstDependent.isEmpty()) {
      firstDependent = OptionalInt.of(part);
    }
  }

  public boolean hasEffects(int part) {
    return effects.get(part);
  }

  boolean hasEffects() {
    return !effects.isEmpty();
  }

  boolean observesEarly() {
    return observesEarly;
  }

  /** The first part that depends on the stages before it. No later stage can be planned ahead. */
  public OptionalInt firstDependent() {
    return firstDependent;
  }

  /** Whether Tcl has anything left to do once the first stage has begun. */
  boolean actsLate() {
    return effects.length() > 1 || firstDependent.isPresent();
  }
}
