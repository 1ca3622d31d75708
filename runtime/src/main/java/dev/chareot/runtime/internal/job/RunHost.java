package dev.chareot.runtime.internal.job;

import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.membership.WaitingJvms;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.observation.ClusterLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Provides the threads and JVMs, or the simulation, that runs step their workers on. */
public interface RunHost extends AutoCloseable, WaitingJvms {
  /**
   * Waits for the JVMs of an attempt, and returns what each offers, starting with this JVM.
   *
   * @param claims the run's own, against which JVMs that join are checked
   * @param before the roster of the attempt before, if this is not the first
   */
  default List<JvmOffer> awaitMembers(
      Class<?> program, RunConfiguration settings, NodeClaims claims, @Nullable Roster before) {
    return List.of(
        JvmOffer.local(0, settings.deployment().workers(), settings.deployment().nodes()));
  }

  /** Returns the figures of the links among some members, after measuring those that are new. */
  default List<ClusterLayout.Link> measureLinks(List<JvmOffer> jvms) {
    return List.of();
  }

  /** Whether one of these members has gone since {@link #awaitMembers} returned it. */
  default boolean hasLost(List<JvmOffer> jvms) {
    return false;
  }

  /** Whether JVMs can join and leave. */
  default boolean admitsJvms() {
    return false;
  }

  /** An engine for some of the JVMs that were last returned by {@link #awaitMembers}. */
  Engine newEngine(AttemptLayout layout);

  @Override
  void close();
}
