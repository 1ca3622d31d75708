package dev.chareot.monitoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chareot.monitoring.internal.trace.ChromeEventConverter;
import dev.chareot.monitoring.internal.trace.TraceEventBuffer;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.RunSetup;
import dev.chareot.runtime.observation.TraceEvent;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Records one run as Chrome Trace Event JSON, for Perfetto: a track for each worker, an arrow for
 * each message between chares, and every migration and balancing point.
 *
 * <p>The trace is kept in memory until it is written. Calls are recorded from the start of the run
 * until they fill the limit. A fifth of it is open to migrations and balancing points, which go on
 * being recorded after that.
 */
public final class RunTrace implements RunObserver {
  private static final long LEAST_LIMIT_BYTES = 200_000;
  private static final int SHARE_FOR_MOVES = 5;
  private static final byte[] END = "\n]}\n".getBytes(StandardCharsets.UTF_8);

  private final String name;
  private final long limitBytes;
  private final TraceEventBuffer calls;
  private final TraceEventBuffer moves;
  private int workers;

  /**
   * Creates an empty trace.
   *
   * @param limitBytes the most that is written; at least 200,000
   */
  public RunTrace(String runName, long limitBytes) {
    if (limitBytes < LEAST_LIMIT_BYTES) {
      throw new IllegalArgumentException("a trace needs at least " + LEAST_LIMIT_BYTES + " bytes");
    }
    this.name = runName;
    this.limitBytes = limitBytes;
    this.calls = new TraceEventBuffer(limitBytes);
    this.moves = new TraceEventBuffer(limitBytes / SHARE_FOR_MOVES);
  }

  @Override
  public synchronized Detail detail() {
    if (!calls.isFull()) {
      return Detail.CALLS;
    }
    return moves.isFull() ? Detail.SAMPLES : Detail.MOVES;
  }

  @Override
  public synchronized void runStarted(RunSetup setup) {
    workers = setup.workers();
  }

  @Override
  public synchronized void regrouped(RunSetup setup, int step) {
    workers = Math.max(workers, setup.workers());
  }

  @Override
  public synchronized void traced(List<TraceEvent> events) {
    events.forEach(event -> (event instanceof TraceEvent.Call ? calls : moves).add(event));
  }

  /** Does nothing: warnings are not part of a trace. */
  @Override
  public void warning(String message) {}

  /**
   * Writes what has been recorded.
   *
   * @return false if the limit left the end of the run out
   */
  public synchronized boolean writeTo(OutputStream out) throws IOException {
    String tracks =
        ChromeEventConverter.tracks(name, workers)
            .map(ObjectNode::toString)
            .collect(Collectors.joining(",\n"));
    byte[] start = ("{\"traceEvents\":[\n" + tracks).getBytes(StandardCharsets.UTF_8);
    out.write(start);
    EventWriter writer = new EventWriter(out, limitBytes - start.length - END.length);
    boolean allMoves = writer.write(moves);
    boolean allCalls = writer.write(calls);
    out.write(END);
    return allMoves && allCalls;
  }

  private static final class EventWriter {
    private final ChromeEventConverter chrome = new ChromeEventConverter();
    private final OutputStream out;
    private long roomBytes;

    EventWriter(OutputStream out, long roomBytes) {
      this.out = out;
      this.roomBytes = roomBytes;
    }

    /** Writes events while there is room, and says whether they cover the whole run. */
    boolean write(TraceEventBuffer events) throws IOException {
      for (TraceEvent event : events.inOrder()) {
        StringBuilder lines = new StringBuilder();
        chrome.of(event).forEach(line -> lines.append(",\n").append(line));
        byte[] bytes = lines.toString().getBytes(StandardCharsets.UTF_8);
        if (bytes.length > roomBytes) {
          return false;
        }
        roomBytes -= bytes.length;
        out.write(bytes);
      }
      return !events.isFull();
    }
  }
}
