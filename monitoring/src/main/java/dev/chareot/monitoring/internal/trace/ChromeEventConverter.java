package dev.chareot.monitoring.internal.trace;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chareot.runtime.observation.TraceEvent;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Converts a run's events to Chrome's trace events. Each worker is shown as a thread, and so is
 * balancing.
 */
public final class ChromeEventConverter {
  private static final int PROCESS = 1;
  private static final int BALANCING_THREAD = 1;
  private static final int FIRST_WORKER_THREAD = 2;
  private static final int MICROSECOND_DIGITS = 3;

  private long arrows;

  /** The events that name the process and its threads. */
  public static Stream<ObjectNode> tracks(String runName, int workers) {
    return Stream.concat(
        Stream.of(
            naming("process_name", BALANCING_THREAD, runName),
            naming("thread_name", BALANCING_THREAD, "balancing")),
        IntStream.range(0, workers)
            .mapToObj(worker -> naming("thread_name", threadOf(worker), "worker " + worker)));
  }

  public List<ObjectNode> of(TraceEvent event) {
    if (event instanceof TraceEvent.Call call) {
      return ofCall(call);
    }
    if (event instanceof TraceEvent.Move move) {
      ObjectNode mark =
          event("i", "migration", "migration", threadOf(move.worker()), move.startNanos());
      mark.put("s", "t")
          .putObject("args")
          .put("chare", move.chare())
          .put("from", move.fromProcessor())
          .put("to", move.toProcessor());
      return List.of(mark);
    }
    if (event instanceof TraceEvent.Balancing point) {
      ObjectNode slice = event("X", "balancing", "balancing", BALANCING_THREAD, point.startNanos());
      slice
          .put("dur", microseconds(point.endNanos() - point.startNanos()))
          .putObject("args")
          .put("step", point.step())
          .put("migrations", point.migrations());
      return List.of(slice);
    }
    return List.of();
  }

  private List<ObjectNode> ofCall(TraceEvent.Call call) {
    int thread = threadOf(call.worker());
    ObjectNode slice = event("X", "call", call.method(), thread, call.startNanos());
    slice.put("dur", microseconds(call.endNanos() - call.startNanos()));
    ObjectNode arguments = slice.putObject("args").put("chare", call.chare());
    TraceEvent.Send cause = call.cause();
    if (cause == null) {
      return List.of(slice);
    }
    arguments.put("bytes", cause.bytes());
    arrows++;
    // An arrow's ends attach to the slices that enclose them.
    return List.of(
        slice,
        event("s", "message", "send", threadOf(cause.worker()), cause.nanos()).put("id", arrows),
        event("f", "message", "send", thread, call.startNanos()).put("id", arrows).put("bp", "e"));
  }

  private static int threadOf(int worker) {
    return FIRST_WORKER_THREAD + worker;
  }

  private static ObjectNode naming(String what, int thread, String name) {
    ObjectNode event = event("M", "__metadata", what, thread, 0);
    event.putObject("args").put("name", name);
    return event;
  }

  private static ObjectNode event(
      String type, String category, String name, int thread, long nanos) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("ph", type)
        .put("cat", category)
        .put("name", name)
        .put("pid", PROCESS)
        .put("tid", thread)
        .put("ts", microseconds(nanos));
  }

  private static BigDecimal microseconds(long nanos) {
    return BigDecimal.valueOf(nanos, MICROSECOND_DIGITS);
  }
}
