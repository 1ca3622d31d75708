package dev.chareot.runtime.internal.worker;

/** A piece of the chares' work that is ready to run. */
public interface Task {
  void runOn(Worker worker);
}
