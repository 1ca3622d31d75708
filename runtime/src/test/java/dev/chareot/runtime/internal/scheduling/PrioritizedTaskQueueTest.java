package dev.chareot.runtime.internal.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PrioritizedTaskQueueTest {
  private static final class IdleTask extends Task {
    @Override
    public void runOn(TaskContext context) {}
  }

  /** A priority of 0 stands for taking a task. */
  @Property(seed = "1", tries = 200)
  void tasksLeaveByPriorityAndThenByArrival(
      @ForAll List<@IntRange(min = -2, max = 2) Integer> priorities) {
    PrioritizedTaskQueue queue = new PrioritizedTaskQueue();
    List<PrioritizedTask<Task>> waiting = new ArrayList<>();
    long arrivals = 0;
    for (int priority : priorities) {
      if (priority != 0) {
        Task task = new IdleTask();
        queue.add(task, priority);
        waiting.add(new PrioritizedTask<>(task, priority, arrivals++));
        Collections.sort(waiting);
      } else if (!waiting.isEmpty()) {
        assertThat(queue.remove()).isSameAs(waiting.remove(0).task());
      }
      assertThat(queue.size()).isEqualTo(waiting.size());
    }
    for (PrioritizedTask<Task> next : waiting) {
      assertThat(queue.remove()).isSameAs(next.task());
    }
    assertThat(queue.peek()).isNull();
  }
}
