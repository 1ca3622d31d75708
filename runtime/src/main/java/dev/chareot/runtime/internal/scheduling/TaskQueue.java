package dev.chareot.runtime.internal.scheduling;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a worker's next task.
 *
 * <p>Starting, resuming and fanning out are <em>paced</em>: they make new messages, so they yield
 * while many messages wait. A million chares then advance as a wave, instead of all sending before
 * any receives. Paced and stealable tasks still get a turn now and then, so nothing starves.
 */
public final class TaskQueue {
  private static final int SHORT_QUEUE = 256;
  private static final int RARE_TURN = 64;

  private final Queue<Task> messages = new ArrayDeque<>();
  private final Deque<Task> paced = new ArrayDeque<>();
  private final Queue<PrioritizedTask<Task>> prioritized = new PriorityQueue<>();
  private long prioritizedCount;
  private int turn;

  public void addMessage(Task task, long priority) {
    if (priority == 0) {
      messages.add(task);
    } else {
      prioritized.add(new PrioritizedTask<>(task, priority, prioritizedCount++));
    }
  }

  public void addPaced(Task task) {
    paced.addLast(task);
  }

  /** Puts back a paced task that has more to do. */
  public void continuePaced(Task task) {
    paced.addFirst(task);
  }

  public int size() {
    return messages.size() + paced.size() + prioritized.size();
  }

  int waitingMessages() {
    return messages.size() + prioritized.size();
  }

  public boolean isEmpty() {
    return messages.isEmpty() && paced.isEmpty() && prioritized.isEmpty();
  }

  @Nullable Task next(TaskSource stealable) {
    turn++;
    boolean hasPlain = !messages.isEmpty() || !paced.isEmpty();
    PrioritizedTask<Task> head = prioritized.peek();
    boolean prioritizedFirst = head != null && (head.priority() < 0 || !hasPlain);
    if (!stealable.isEmpty()) {
      long queuedPriority = head != null && prioritizedFirst ? head.priority() : 0;
      long own = stealable.bestPriority();
      if (isEmpty() || own < queuedPriority || (own == queuedPriority && turn % RARE_TURN == 1)) {
        return stealable.take();
      }
    }
    return prioritizedFirst ? prioritized.remove().task() : nextPlain();
  }

  private @Nullable Task nextPlain() {
    int pacedEvery = messages.size() < SHORT_QUEUE ? 2 : RARE_TURN;
    boolean pacedTurn = !paced.isEmpty() && (messages.isEmpty() || (turn & (pacedEvery - 1)) == 0);
    return pacedTurn ? paced.poll() : messages.poll();
  }
}
