package dev.chareot.runtime.internal.timeline;

import dev.chareot.runtime.internal.model.Roster;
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
final class MessageLinks {
  private final List<CapturedMessage> sent = new ArrayList<>();
  private final List<Join> joins = new ArrayList<>();

  private record Join(long part, long whole) {}

  static @Nullable MessageLinks ifNeeded(Roster roster) {
    return roster.jvms() > 1 ? new MessageLinks() : null;
  }

  void add(CapturedMessage message) {
    sent.add(message);
  }

  void join(CapturedMessage part, CapturedMessage whole) {
    joins.add(new Join(part.id, whole.id));
  }

  /** Makes the logs of a phase refer to one object for each message. */
  static void restore(List<TaskLog> logs) {
    List<MessageLinks> all = logs.stream().map(TaskLog::links).filter(Objects::nonNull).toList();
    if (all.isEmpty()) {
      return;
    }
    Map<Long, CapturedMessage> byId = new HashMap<>();
    all.forEach(links -> links.chain(byId));
    all.forEach(links -> links.rejoin(byId));
    logs.forEach(log -> log.tasks().forEach(task -> reconnect(task, byId)));
  }

  /** Links each message to its task's next one, which is its neighbour in the list. */
  private void chain(Map<Long, CapturedMessage> byId) {
    for (int i = 0; i < sent.size(); i++) {
      CapturedMessage message = sent.get(i);
      message.next = message.hasNext ? sent.get(i + 1) : null;
      message.joined = null;
      byId.put(message.id, message);
    }
  }

  private void rejoin(Map<Long, CapturedMessage> byId) {
    for (Join join : joins) {
      CapturedMessage part = byId.get(join.part());
      if (part != null) {
        part.joined = byId.get(join.whole());
      }
    }
  }

  private static void reconnect(CapturedTask task, Map<Long, CapturedMessage> byId) {
    CapturedMessage copy = task.input;
    CapturedMessage original = copy == null ? null : byId.get(copy.id);
    if (copy != null && original != null && task.kind == CapturedTask.Kind.REDUCTION) {
      original.bytes = copy.bytes;
      original.tree = copy.tree;
    }
    task.input = original;
  }
}
