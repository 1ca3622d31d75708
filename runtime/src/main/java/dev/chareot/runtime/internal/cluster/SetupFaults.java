package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.internal.assembly.RunContext;
import java.util.Optional;

/** Compares a follower's setup with the leader's. */
final class SetupFaults {
  private SetupFaults() {}

  /**
   * Says why a JVM cannot take part, if it cannot.
   *
   * @param number its place in the roster, or -1
   */
  static Optional<String> of(AttemptRoll.Setup theirs, int number, RunContext run) {
    String own = run.setup().outline();
    ControlMessage.SetupDigests made = theirs.digests();
    if (made == null) {
      return Optional.of("its program could not set up: " + theirs.outline());
    }
    if (!own.equals(theirs.outline())) {
      return Optional.of(
          "its program made " + theirs.outline() + ", but the first JVM's made " + own);
    }
    return run.readOnlyValues()
        .firstThatDiffersFrom(made.readOnlyDigests())
        .or(
            () ->
                number < 0 ? Optional.empty() : run.firstChares().reconcile(number, made.chares()))
        .map(
            what ->
                what
                    + " differs from the first JVM's. Every JVM runs the program's setup, so that"
                    + " must use job.seed() and not the clock, and read the same files");
  }
}
