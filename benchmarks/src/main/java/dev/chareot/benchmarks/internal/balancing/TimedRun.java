package dev.chareot.benchmarks.internal.balancing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chareot.benchmarks.internal.process.ProcessScope;
import java.io.IOException;

/**
 * A run that can be repeated. Equal runs are made only once in a round, however many cases use
 * them.
 */
interface TimedRun {
  /**
   * What one repetition gave.
   *
   * @param seconds the wall time from the start of the process to its end
   * @param report what the command wrote for {@code --json}
   */
  record Outcome(double seconds, JsonNode report) {}

  /** Makes the run, with its processes and files in a scope that the caller closes. */
  Outcome execute(ProcessScope scope) throws IOException;
}
