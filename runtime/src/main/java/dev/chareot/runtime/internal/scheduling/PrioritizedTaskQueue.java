package dev.chareot.runtime.internal.scheduling;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Holds tasks in order of priority, and then of arrival. Many programs give thousands of messages
 * one priority, so tasks that arrive in order bypass the heap.
 */
final class PrioritizedTaskQueue {
  private final Deque<PrioritizedTask<Task>> inOrder = new ArrayDeque<>();
  private final Queue<PrioritizedTask<Task>> heap = new PriorityQueue<>();
  private long arrivals;

  void add(Task task, long priority) {
    PrioritizedTask<Task> last = inOrder.peekLast();
    Queue<PrioritizedTask<Task>> queue =
        last == null || last.priority() <= priority ? inOrder : heap;
    queue.add(new PrioritizedTask<>(task, priority, arrivals++));
  }

  @Nullable PrioritizedTask<Task> peek() {
    return queueOfNext().peek();
  }

  Task remove() {
    return queueOfNext().remove().task();
  }

  int size() {
    return inOrder.size() + heap.size();
  }

  boolean isEmpty() {
    return inOrder.isEmpty() && heap.isEmpty();
  }

  private Queue<PrioritizedTask<Task>> queueOfNext() {
    boolean heapFirst =
        !heap.isEmpty() && (inOrder.isEmpty() || heap.element().compareTo(inOrder.element()) < 0);
    return heapFirst ? heap : inOrder;
  }
}
