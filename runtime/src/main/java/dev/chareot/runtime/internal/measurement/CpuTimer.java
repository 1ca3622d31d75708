package dev.chareot.runtime.internal.measurement;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Times the calling thread's use of a core or, in a JVM that cannot, the wall time. */
public final class CpuTimer {
  private final long beganNanos = read();

  /** The time since this timer was made, on the thread that made it. */
  public long nanos() {
    return read() - beganNanos;
  }

  private static long read() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return threads.isThreadCpuTimeEnabled() ? threads.getCurrentThreadCpuTime() : System.nanoTime();
  }
}
