package dev.chareot.runtime.internal.job;

import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.membership.WaitingJvms;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.storage.ShardHolders;
import dev.chareot.runtime.observation.ClusterLayout;
import java.util.List;

/** Provides the threads and JVMs, or the simulation, that a run steps its workers on. */
public interface RunHost extends WaitingJvms {
  /**
   * Waits for the JVMs of an attempt, and returns what each offers, starting with the leader.
   *
   * @param claims the run's own, against which JVMs that join are checked
   * @param first whether the run has yet to ask
   */
  List<JvmOffer> awaitMembers(
      Class<?> program, RunConfiguration settings, NodeClaims claims, boolean first);

  /**
   * Returns the offers of a running attempt's JVMs without those that wait to leave or, if there
   * are none, with those that are ready to join.
   */
  default List<JvmOffer> proposeMembers(List<JvmOffer> current) {
    return current;
  }

  /**
   * Notes that the run has no room for the JVMs that were last proposed, which then wait as spares.
   */
  default void declineProposal() {}

  /** The bytes that were free in the heap of a JVM that waits to join, once it had set up. */
  default long roomOf(JvmOffer newcomer) {
    return Long.MAX_VALUE;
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

  /** The stores of some members, numbered as they are listed. */
  ShardHolders storesOf(List<JvmOffer> jvms);

  /** An engine for some of the JVMs that were last returned by {@link #awaitMembers}. */
  Engine newEngine(AttemptLayout layout);

  /** Drops what the run has kept in memory. */
  void endRun();
}
