package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.RunFailedException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A runtime's runs that are under way, so that closing it ends them whatever they are doing. */
public final class ActiveRuns {
  private final List<ProgramPort> ports = new CopyOnWriteArrayList<>();
  private volatile boolean closed;

  void add(ProgramPort port) {
    ports.add(port);
    if (closed) {
      close();
    }
  }

  void remove(ProgramPort port) {
    ports.remove(port);
  }

  /** Fails them all, and any that starts later. */
  public void close() {
    closed = true;
    ports.forEach(port -> port.fail(new RunFailedException("the runtime was closed", null)));
  }
}
