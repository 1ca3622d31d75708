package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which parts of a script reach outside Tcl, as a trial has found. Part n follows the script's nth
 * stage, and part 0 precedes them all.
 */
public final class ScriptOutline {
  private final BitSet effects = new BitSet();
  private boolean observesEarly;
  private OptionalInt firstDependent = OptionalInt.empty();
  private final Set<InputLine> actions = new LinkedHashSet<>();
  private @Nullable InputLine lastEarlyAction;
  private @Nullable String interruption;
  private boolean hadEarlyEffects;

  /** Notes the command of a write or a program. */
  void addAction(int part, InputLine command) {
    addEffect(part);
    actions.add(command);
    if (part == 0) {
      lastEarlyAction = command;
    }
  }

  /** The commands that write files or start programs, each as the text of its line. */
  public List<InputLine> actions() {
    return List.copyOf(actions);
  }

  /** The last of the {@link #actions} before the first stage, unless those have taken effect. */
  public Optional<InputLine> lastSkippedAction() {
    return hadEarlyEffects ? Optional.empty() : Optional.ofNullable(lastEarlyAction);
  }

  void followEarlyEffects() {
    hadEarlyEffects = true;
  }

  /** Whether the {@link #actions} before the first stage took effect before this trial. */
  public boolean hadEarlyEffects() {
    return hadEarlyEffects;
  }

  /** Whether the trial was interrupted for want of the actions before the first stage. */
  public boolean needsEarlyEffects() {
    return lastSkippedAction().isPresent() && interruption != null && firstDependent.isEmpty();
  }

  void interrupt(String cause) {
    interruption = cause;
  }

  /** Why the trial ended early, if it did so for want of results or of its own effects. */
  public Optional<String> interruption() {
    return Optional.ofNullable(interruption);
  }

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
