package dev.chareot.runtime.internal.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class TaskQueueTest {
  private static final TaskSource NOTHING_TO_STEAL =
      new TaskSource() {
        @Override
        public boolean isEmpty() {
          return true;
        }

        @Override
        public long bestPriority() {
          throw new NoSuchElementException();
        }

        @Override
        public Task take() {
          throw new NoSuchElementException();
        }
      };

  private static final class IdleTask extends Task {
    @Override
    public void runOn(TaskContext context) {}
  }

  private final TaskQueue queue = new TaskQueue();
  private final Task chare = new IdleTask();
  private final Task message = new IdleTask();
  private final Task paced = new IdleTask();

  @Test
  void aChareThatAMessageSyncedResumesAfterUrgentMessagesAlone() {
    Task urgent = new IdleTask();
    queue.addPaced(paced);
    queue.addMessage(message, 0);
    queue.addMessage(urgent, -1);
    queue.addResume(chare);
    assertThat(queue.size()).isEqualTo(4);
    assertThat(take(4)).startsWith(urgent, chare).contains(message, paced);
    assertThat(queue.isEmpty()).isTrue();
  }

  @Test
  void aChareThatSyncsAsItResumesWaitsItsTurn() {
    queue.addResume(chare);
    queue.addPaced(paced);
    assertThat(take(1)).containsExactly(chare);
    queue.addResume(chare);
    assertThat(take(2)).containsExactly(paced, chare);
  }

  @Test
  void aChareWaitsWhileManyMessagesDo() {
    for (int i = 0; i < 1000; i++) {
      queue.addMessage(message, 0);
    }
    queue.addResume(chare);
    assertThat(take(10)).containsOnly(message);
  }

  @Test
  void aChareThatKeepsSendingToItselfStarvesNobody() {
    queue.addMessage(message, 0);
    queue.addPaced(paced);
    List<Task> taken = new ArrayList<>();
    while (taken.size() < 4) {
      Task task = queue.next(NOTHING_TO_STEAL);
      taken.add(task);
      if (message.equals(task)) {
        queue.addResume(chare);
      } else if (chare.equals(task)) {
        queue.addMessage(message, 0);
      }
    }
    assertThat(taken).contains(paced);
  }

  private List<Task> take(int count) {
    List<Task> taken = new ArrayList<>();
    while (taken.size() < count) {
      taken.add(queue.next(NOTHING_TO_STEAL));
    }
    return taken;
  }
}
