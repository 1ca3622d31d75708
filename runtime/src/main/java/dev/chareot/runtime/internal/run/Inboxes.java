package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.internal.messaging.Payload;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the channels and open questions that another JVM or a checkpoint names. */
public final class Inboxes {
  private final Run run;
  private final Map<Long, ProgramInbox<?>> open = new ConcurrentHashMap<>();

  Inboxes(Run run) {
    this.run = run;
  }

  <T> QueuedChannel<T> newChannel() {
    return opened(new QueuedChannel<>(run, run.journal().nextSerial()));
  }

  /** A question that has its answer already, if it had one before the checkpoint. */
  public <T> Question<T> newQuestion() {
    Question<T> question = opened(new Question<>(run, run.journal().nextSerial()));
    run.port().track(question.answer());
    run.journal()
        .<T>takeReplayed(question.id())
        .ifPresent(entry -> question.accept(entry.value(), Payload.NOT_COUNTED));
    return question;
  }

  private <I extends ProgramInbox<?>> I opened(I inbox) {
    if (run.isPortable()) {
      open.put(inbox.id(), inbox);
    }
    return inbox;
  }

  boolean isOpen(long id) {
    return open.containsKey(id);
  }

  void close(long id) {
    open.remove(id);
  }

  /** The inbox or, if this JVM does not have it, a stand-in that only forwards or discards. */
  public ProgramInbox<?> find(long id, boolean channel) {
    ProgramInbox<?> inbox = open.get(id);
    if (inbox != null) {
      return inbox;
    }
    return channel ? new QueuedChannel<>(run, id) : new Question<>(run, id);
  }
}
