package dev.chareot.runtime.internal.scheduling;

/**
 * Tasks that are kept apart from the {@link TaskQueue}, because another worker may yet take them.
 */
public interface TaskSource {
  boolean isEmpty();

  /** The priority of the task that {@link #take} would return. */
  long bestPriority();

  Task take();
}
