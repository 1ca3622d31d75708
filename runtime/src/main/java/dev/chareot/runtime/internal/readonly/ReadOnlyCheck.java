package dev.chareot.runtime.internal.readonly;

import dev.chareot.runtime.internal.transport.AsyncStep;
import dev.chareot.runtime.internal.transport.Query;
import dev.chareot.runtime.internal.transport.Tree;

/** Has one worker of each JVM check that the JVM's read-only values are as they were made. */
public final class ReadOnlyCheck {
  private final ReadOnlyRegistry values;
  private final boolean firstInJvm;

  private record Request() implements Query<ReadOnlyCheck, Boolean> {
    @Override
    public Class<ReadOnlyCheck> protocol() {
      return ReadOnlyCheck.class;
    }

    @Override
    public Boolean answerAt(ReadOnlyCheck check) {
      check.requireUnchanged();
      return true;
    }
  }

  public ReadOnlyCheck(ReadOnlyRegistry values, boolean firstInJvm) {
    this.values = values;
    this.firstInJvm = firstInJvm;
  }

  /** Returns a step that checks every JVM from the root. No chare may be running meanwhile. */
  public static AsyncStep everywhere(Tree tree) {
    return done -> tree.gather(new Request(), answers -> done.run());
  }

  /** Fails the run if this is its JVM's first worker, and a value has been changed. */
  public void requireUnchanged() {
    if (firstInJvm) {
      values.requireUnchanged();
    }
  }
}
