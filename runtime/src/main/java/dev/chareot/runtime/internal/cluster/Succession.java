package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.internal.model.RunAttempt;
import org.jspecify.annotations.Nullable;

/** What a standby that has taken over goes on with. */
public final class Succession {
  private final Leader leader;
  private final String cause;
  private final StandbyDuty.Plan plan;
  private final @Nullable RunAttempt attempt;

  Succession(Leader leader, String cause, StandbyDuty.Plan plan, @Nullable RunAttempt attempt) {
    this.leader = leader;
    this.cause = cause;
    this.plan = plan;
    this.attempt = attempt;
  }

  /** The leader that this JVM now is, which the caller must close. */
  public Leader leader() {
    return leader;
  }

  public String cause() {
    return cause;
  }

  public boolean hasCheckpointFolder() {
    return plan.terms().folder() != null;
  }

  StandbyDuty.Plan plan() {
    return plan;
  }

  /** The former leader's last attempt; null if it was still waiting for JVMs. */
  @Nullable RunAttempt attempt() {
    return attempt;
  }
}
