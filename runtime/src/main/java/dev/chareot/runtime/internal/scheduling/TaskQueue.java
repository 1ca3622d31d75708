package dev.chareot.runtime.internal.scheduling;

import java.util.ArrayDeque;
import java.util.Deque;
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
  private final PrioritizedTaskQueue prioritized = new PrioritizedTaskQueue();
  private int turn;

  /** Whether the task that was taken last starts or resumes a chare. */
  private boolean resuming;

  /** A chare to resume before any other plain task, while it is still in the cache. */
  private @Nullable Task justSynced;

  public void addMessage(Task task, long priority) {
    if (priority == 0) {
      messages.add(task);
    } else {
      prioritized.add(task, priority);
    }
  }

  public void addPaced(Task task) {
    paced.addLast(task);
  }

  /**
   * Adds the start of a chare's step. If a message has just ended its last one, and few others
   * wait, it goes next. A step that ended as it began waits its turn, or that chare could starve
   * the rest.
   */
  void addResume(Task chare) {
    if (!resuming && justSynced == null && messages.size() < SHORT_QUEUE) {
      justSynced = chare;
    } else {
      addPaced(chare);
    }
  }

  /** Puts back a paced task that has more to do. */
  public void continuePaced(Task task) {
    paced.addFirst(task);
  }

  public int size() {
    return messages.size() + paced.size() + prioritized.size() + (justSynced == null ? 0 : 1);
  }

  int waitingMessages() {
    return messages.size() + prioritized.size();
  }

  public boolean isEmpty() {
    return messages.isEmpty() && paced.isEmpty() && prioritized.isEmpty() && justSynced == null;
  }

  @Nullable Task next(TaskSource stealable) {
    resuming = false;
    turn++;
    boolean hasPlain = !messages.isEmpty() || !paced.isEmpty() || justSynced != null;
    PrioritizedTask<Task> head = prioritized.peek();
    boolean prioritizedFirst = head != null && (head.priority() < 0 || !hasPlain);
    if (!stealable.isEmpty()) {
      long queuedPriority = head != null && prioritizedFirst ? head.priority() : 0;
      long own = stealable.bestPriority();
      if (isEmpty() || own < queuedPriority || (own == queuedPriority && turn % RARE_TURN == 1)) {
        return stealable.take();
      }
    }
    return prioritizedFirst ? prioritized.remove() : nextPlain();
  }

  private @Nullable Task nextPlain() {
    if (justSynced != null) {
      Task chare = justSynced;
      justSynced = null;
      resuming = true;
      // It shares the turn of the message that ended its step.
      turn--;
      return chare;
    }
    int pacedEvery = messages.size() < SHORT_QUEUE ? 2 : RARE_TURN;
    boolean pacedTurn = !paced.isEmpty() && (messages.isEmpty() || (turn & (pacedEvery - 1)) == 0);
    Task task = pacedTurn ? paced.poll() : messages.poll();
    resuming = task instanceof Resident;
    return task;
  }
}
