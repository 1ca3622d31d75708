package dev.chareot.runtime.internal.timeline;

import dev.chareot.runtime.internal.run.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The references among one worker's messages, in a form that survives serialization. A message that
 * goes to another JVM arrives as a copy, and so does each log that comes from one.
 */
final class Links {
  private final List<SeenMessage> sent = new ArrayList<>();
  private final List<Join> joins = new ArrayList<>();

  private record Join(long part, long whole) {}

  static @Nullable Links ifNeeded(Run run) {
    return run.roster().jvms() > 1 ? new Links() : null;
  }

  void add(SeenMessage message) {
    sent.add(message);
  }

  void join(SeenMessage part, SeenMessage whole) {
    joins.add(new Join(part.id, whole.id));
  }

  /** Makes the logs of a phase refer to one object for each message. */
  static void restore(List<TaskLog> logs) {
    List<Links> all = logs.stream().map(TaskLog::links).filter(Objects::nonNull).toList();
    if (all.isEmpty()) {
      return;
    }
    Map<Long, SeenMessage> byId = new HashMap<>();
    all.forEach(links -> links.chain(byId));
    all.forEach(links -> links.rejoin(byId));
    logs.forEach(log -> log.tasks().forEach(task -> reconnect(task, byId)));
  }

  /** A task's messages are neighbours in the list. */
  private void chain(Map<Long, SeenMessage> byId) {
    for (int i = 0; i < sent.size(); i++) {
      SeenMessage message = sent.get(i);
      message.next = message.hasNext ? sent.get(i + 1) : null;
      message.joined = null;
      byId.put(message.id, message);
    }
  }

  private void rejoin(Map<Long, SeenMessage> byId) {
    for (Join join : joins) {
      SeenMessage part = byId.get(join.part());
      if (part != null) {
        part.joined = byId.get(join.whole());
      }
    }
  }

  private static void reconnect(SeenTask task, Map<Long, SeenMessage> byId) {
    SeenMessage copy = task.input;
    SeenMessage original = copy == null ? null : byId.get(copy.id);
    if (copy != null && original != null && task.kind == SeenTask.Kind.REDUCTION) {
      original.bytes = copy.bytes;
      original.tree = copy.tree;
    }
    task.input = original;
  }
}
