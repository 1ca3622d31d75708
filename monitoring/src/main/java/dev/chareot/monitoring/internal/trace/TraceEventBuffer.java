package dev.chareot.monitoring.internal.trace;

import dev.chareot.runtime.observation.TraceEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Keeps events until their text would fill a budget. */
public final class TraceEventBuffer {
  /** The approximate size of one Chrome event as text, without a method's or a chare's name. */
  private static final int BYTES_PER_EVENT = 85;

  private final List<TraceEvent> events = new ArrayList<>();
  private long roomBytes;
  private long lastNanos;

  public TraceEventBuffer(long budgetBytes) {
    this.roomBytes = budgetBytes;
  }

  /**
   * Adds an event. A full buffer still takes events from before it filled, which other workers
   * report later, so that every arrow has both ends.
   */
  public void add(TraceEvent event) {
    if (!isFull()) {
      lastNanos = Math.max(lastNanos, event.startNanos());
    }
    if (event.startNanos() <= lastNanos) {
      events.add(event);
      roomBytes -= roughBytes(event);
    }
  }

  private static int roughBytes(TraceEvent event) {
    if (event instanceof TraceEvent.Call call) {
      int chromeEvents = call.cause() == null ? 1 : 3;
      return chromeEvents * BYTES_PER_EVENT + call.method().length() + call.chare().length();
    }
    return BYTES_PER_EVENT;
  }

  public boolean isFull() {
    return roomBytes <= 0;
  }

  public List<TraceEvent> inOrder() {
    return events.stream().sorted(Comparator.comparingLong(TraceEvent::startNanos)).toList();
  }
}
