package dev.chareot.runtime.internal.observation;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.TraceEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects one worker's trace events, for as long as the observer wants them. */
final class TraceRecorder {
  private static final int BATCH = 4096;
  private static final double NANOS_PER_MS = 1e6;

  private final int worker;
  private final RunObservation observation;
  private List<TraceEvent> events = new ArrayList<>();
  private boolean tracesMoves;
  private boolean tracesCalls;
  private long enteredNanos;
  private TraceEvent.@Nullable Send cause;

  TraceRecorder(int worker, RunObservation observation) {
    this.worker = worker;
    this.observation = observation;
    askForDetail();
  }

  boolean tracesCalls() {
    return tracesCalls;
  }

  void stamp(Invocation invocation) {
    invocation.stamp(new TraceEvent.Send(worker, observation.realNanos(), invocation.bytes()));
  }

  void causedBy(TraceEvent.@Nullable Send send) {
    cause = send;
  }

  void enter() {
    enteredNanos = observation.realNanos();
  }

  void leave(String method, Resident resident) {
    long now = observation.realNanos();
    add(new TraceEvent.Call(worker, enteredNanos, now, method, resident.toString(), cause));
    cause = null;
  }

  void move(Resident resident, int processor) {
    if (tracesMoves && processor != resident.processor()) {
      long now = observation.realNanos();
      add(new TraceEvent.Move(worker, now, resident.toString(), resident.processor(), processor));
    }
  }

  void balancing(int step, int migrations, double milliseconds) {
    if (tracesMoves) {
      long now = observation.realNanos();
      long nanos = observation.clock().isVirtual() ? 0 : Math.round(milliseconds * NANOS_PER_MS);
      add(new TraceEvent.Balancing(now - nanos, now, step, migrations));
    }
  }

  private void add(TraceEvent event) {
    events.add(event);
    if (events.size() == BATCH) {
      flush();
    }
  }

  void flush() {
    if (!events.isEmpty()) {
      observation.observer().traced(Collections.unmodifiableList(events));
      events = new ArrayList<>();
      askForDetail();
    }
  }

  private void askForDetail() {
    Detail detail = observation.observer().detail();
    tracesMoves = detail.includes(Detail.MOVES);
    tracesCalls = detail.includes(Detail.CALLS);
  }
}
