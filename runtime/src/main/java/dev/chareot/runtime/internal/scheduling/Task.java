package dev.chareot.runtime.internal.scheduling;

/**
 * A piece of the chares' work that is ready to run. It is a class because HotSpot checks casts to
 * an interface through a cache that all threads write, and tasks are envelopes too.
 */
public abstract class Task {
  public abstract void runOn(TaskContext context);
}
