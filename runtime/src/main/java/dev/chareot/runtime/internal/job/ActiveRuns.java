package dev.chareot.runtime.internal.job;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.program.ProgramThread;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Tracks a runtime's unfinished runs, so that closing the runtime ends them whatever they are
 * doing.
 */
public final class ActiveRuns {
  private final List<ProgramThread> programs = new CopyOnWriteArrayList<>();
  private volatile boolean closed;

  void add(ProgramThread program) {
    programs.add(program);
    if (closed) {
      close();
    }
  }

  void remove(ProgramThread program) {
    programs.remove(program);
  }

  /** Fails every active run, and any that starts later. */
  public void close() {
    closed = true;
    programs.forEach(
        program -> program.fail(new RunFailedException("the runtime was closed", null)));
  }
}
