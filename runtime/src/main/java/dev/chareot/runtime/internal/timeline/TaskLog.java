package dev.chareot.runtime.internal.timeline;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one worker captured in one phase.
 *
 * @param endStep the first step after the window
 * @param missed the tasks of the window for which there was no room
 * @param busyNanos the time of all the phase's tasks, in the window or not
 * @param links null unless the run has several JVMs
 */
public record TaskLog(
    List<CapturedTask> tasks,
    int endStep,
    long missed,
    double busyNanos,
    @Nullable MessageLinks links) {
  public static final TaskLog EMPTY = new TaskLog(List.of(), Integer.MAX_VALUE, 0, 0, null);
}
