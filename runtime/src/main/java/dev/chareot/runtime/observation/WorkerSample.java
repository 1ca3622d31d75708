package dev.chareot.runtime.observation;

import java.util.List;

/** What one worker has done since its previous sample. Times count from the start of the run. */
public interface WorkerSample {
  /** The worker's number. */
  int worker();

  /** The length of the sampled period. */
  long periodNanos();

  /** The tasks that were ready to run at the period's end. */
  int queueDepth();

  /** The methods that ran. */
  List<MethodTime> methods();

  /** Messages delivered from this same worker. A multicast counts once for each receiver. */
  Deliveries local();

  /** Messages delivered from other workers. */
  Deliveries fromOtherWorkers();

  /** The batches that this worker has sent to other JVMs, with their real size. */
  default Deliveries toOtherJvms() {
    return new Deliveries(0, 0);
  }

  /** The highest step that a chare has ended on this worker. */
  int step();

  /** When a chare last ended a step on this worker, or 0 if none has. */
  long stepNanos();

  /** The steps between entries of {@link #stepEndNanos}: a power of two that grows with the run. */
  int stepStride();

  /** Entry i is when a chare here last ended step i times the stride, or 0 if none has. */
  long[] stepEndNanos();

  /**
   * The time spent in an entry method or a hook.
   *
   * @param method such as {@code Cell.halo} or {@code Cell.onResume}
   */
  record MethodTime(String method, long calls, long nanos) {}

  /** A count of messages, and their size. */
  record Deliveries(long messages, long bytes) {}
}
