package dev.chareot.runtime.internal.exchange;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the frames of one computation until their stage has come, and has all of its frames. */
final class FrameBuffer {
  private final Map<Long, SortedMap<Integer, Object>> bySlot = new HashMap<>();
  private @Nullable Wait wait;

  private record Wait(long slot, int frames, Consumer<Collection<Object>> then) {}

  void add(long slot, int from, Object body) {
    bySlot.computeIfAbsent(slot, first -> new TreeMap<>()).put(from, body);
    deliverIfWhole();
  }

  /** Hands over a stage's frames in the order of their senders, now or once there are so many. */
  void await(long slot, int frames, Consumer<Collection<Object>> then) {
    wait = new Wait(slot, frames, then);
    deliverIfWhole();
  }

  private void deliverIfWhole() {
    Wait waiting = wait;
    if (waiting == null) {
      return;
    }
    SortedMap<Integer, Object> frames =
        bySlot.getOrDefault(waiting.slot(), Collections.emptySortedMap());
    if (frames.size() == waiting.frames()) {
      wait = null;
      bySlot.remove(waiting.slot());
      waiting.then().accept(frames.values());
    }
  }
}
