package dev.chareot.runtime.internal.network;

import org.jspecify.annotations.Nullable;

/** What a JVM does about its peers, as the leader or as a follower. The control lane owns it. */
sealed interface ClusterRole permits LeaderRole, FollowerRole {
  /** Returns the link on which a peer is heard and spoken to, if it is. */
  @Nullable ReliableLink linkTo(Peer peer);

  /** Whether a peer gets a heartbeat in every tick, and is probed when its own is late. */
  boolean watchesClosely(Peer peer);

  /** Whether a peer's silence has lasted long enough for it to be lost. */
  boolean givesUpOn(Peer peer, int silentTicks);

  void tick();

  /** Takes a message about the membership. */
  void read(Peer from, MessageFragment.Kind kind, byte[] message);

  /**
   * Gives a peer up.
   *
   * @param dead whether it is known to have ended without taking another side
   */
  void lose(Peer peer, String reason, boolean dead);

  /** As {@link #lose}, for a peer that has said goodbye or that Akka no longer lists. */
  void left(Peer peer, String reason, boolean dead);

  /** Whether a failure notice with this stamp shows its sender to be dead in that sense. */
  boolean isConclusive(long stamp);

  /** Gives the whole cluster up. */
  void loseAll(String reason);
}
