package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.RunFailedException;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Limits the leader's wait for the JVMs that a run is to start with. It reports how many are
 * missing, and fails the run once none has come for a long time. Time is counted in polls, so a
 * suspended process uses up none of it.
 */
final class JoinTimeout {
  static final Duration POLL_PERIOD = Duration.ofMillis(100);

  /**
   * The time between warnings. Within it, a JVM that was started before the leader has either
   * joined or given up.
   */
  private static final Duration REMINDER = Duration.ofSeconds(30);

  private static final Duration TIMEOUT = Duration.ofMinutes(5);

  private final int wanted;
  private final Consumer<String> warnings;
  private final Runnable check;
  private int present;
  private int most;
  private long polls;

  /**
   * Starts the wait.
   *
   * @param check throws if the wait should end for another reason
   */
  JoinTimeout(int wanted, Consumer<String> warnings, Runnable check) {
    this.wanted = wanted;
    this.warnings = warnings;
    this.check = check;
  }

  /** Counts one poll, given the number of JVMs that have joined. */
  void poll(int count) {
    check.run();
    boolean oneHasGone = count < present;
    present = count;
    polls = count > most ? 1 : polls + 1;
    most = Math.max(most, count);
    Duration left = TIMEOUT.minus(POLL_PERIOD.multipliedBy(polls));
    if (left.isZero()) {
      throw new RunFailedException(
          "%s, and no more came in %d minutes; the output of each 'chareot join' says why"
              .formatted(tally(), TIMEOUT.toMinutes()),
          null);
    }
    if (oneHasGone || polls % REMINDER.dividedBy(POLL_PERIOD) == 0) {
      warnings.accept(
          "%s%s; giving up in %d s unless more come"
              .formatted(oneHasGone ? "a JVM has gone again, so " : "", tally(), left.toSeconds()));
    }
  }

  private String tally() {
    return "%d of the %d JVMs that the run waits for have joined".formatted(present, wanted);
  }
}
