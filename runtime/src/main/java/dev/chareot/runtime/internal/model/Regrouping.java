package dev.chareot.runtime.internal.model;

import java.util.stream.IntStream;

/**
 * How a run's JVMs and processors change when some JVMs join, or some leave.
 *
 * @param jvmAfter the new number of each JVM, or {@link #GONE}
 * @param processorAfter likewise for each processor, which may be another JVM's by then
 */
public record Regrouping(Roster roster, int[] jvmAfter, int[] processorAfter) {
  public static final int GONE = -1;

  public int[] leavingJvms() {
    return IntStream.range(0, jvmAfter.length).filter(jvm -> jvmAfter[jvm] == GONE).toArray();
  }

  /** The JVM that is to have a processor of the new roster. */
  public int jvmOf(int newProcessor) {
    return roster.jvmOf(roster.workerOf(newProcessor));
  }
}
