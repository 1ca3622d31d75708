package dev.chareot.runtime.internal.scheduling;

/**
 * A task with a priority; the lowest runs first.
 *
 * @param order breaks ties
 */
public record PrioritizedTask<T extends Task>(T task, long priority, long order)
    implements Comparable<PrioritizedTask<T>> {
  @Override
  public int compareTo(PrioritizedTask<T> other) {
    int byPriority = Long.compare(priority, other.priority);
    return byPriority != 0 ? byPriority : Long.compare(order, other.order);
  }
}
