package dev.chareot.runtime.internal.worker;

/**
 * A task with a priority; the lowest runs first.
 *
 * @param order breaks ties
 */
public record RankedTask<T extends Task>(T task, long priority, long order)
    implements Comparable<RankedTask<T>> {
  @Override
  public int compareTo(RankedTask<T> other) {
    int byPriority = Long.compare(priority, other.priority);
    return byPriority != 0 ? byPriority : Long.compare(order, other.order);
  }
}
