package dev.chareot.runtime.internal.network;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** This JVM's links to the other JVMs of its cluster. */
public interface ClusterNetwork extends AutoCloseable {
  /** Returns this JVM as its peers know it. */
  Peer self();

  /** Returns the JVM that decides the membership: the first, or the standby that last took over. */
  Peer leader();

  /**
   * On the leader, returns the other members. Within {@link Listener#leaderChanged} they are those
   * that came along, and only for them is a loss reported later.
   */
  List<Peer> followers();

  /** Whether a member joined as a standby. The leader knows before that member's first message. */
  boolean isStandby(Peer member);

  /**
   * On the leader, lets a standby take over, after those that were armed before it. While any is
   * armed, the leader needs half of the members to go on. A standby stays armed through another's
   * takeover. It never blocks.
   *
   * @return completes on a thread of the network: with true once the members have agreed, or with
   *     false if the peer is no standby or is lost, or if the result is already claimed
   */
  CompletableFuture<Boolean> arm(Peer standby);

  /** On the leader, undoes {@link #arm}, once the members have agreed. It never blocks. */
  void disarm(Peer standby);

  /**
   * Whether a standby would take over if the leader's process alone were killed now: one is armed,
   * and it is on the leader's host or there are three JVMs.
   */
  boolean isTakeoverPossible();

  /**
   * Waits until no standby can take over on a mere silence or partition, so that the leader may
   * give its result. A standby that has proof of the leader's death before its goodbye still takes
   * over. It must not be called on a thread of the network.
   *
   * @throws dev.chareot.runtime.RunFailedException if this JVM is not the leader any more
   */
  void claimResult();

  /**
   * Ends the claim of a leader that has given its result and goes on to another run. All standbys
   * are disarmed, and may be armed again. With no claim it does nothing.
   */
  void releaseClaim();

  /**
   * Delivers a message exactly once, after all that this JVM sent to the same peer before, unless
   * that peer is lost. Any thread may call it. It never blocks, so the caller bounds what is under
   * way. The array must not be changed afterwards.
   */
  void send(Peer to, byte[] message);

  /**
   * As {@link #send}, but in order only with the messages of the same stream. Streams are spread
   * over several connections and threads, and never hold up {@link #send}'s messages. A stream
   * costs least if the answers use the same number.
   */
  void sendData(Peer to, int stream, byte[] message);

  /** What to add to {@link System#nanoTime()} to get the leader's; 0 on the leader. */
  long leaderClockOffsetNanos();

  /**
   * Tells the leader, or on the leader all others, that this JVM has run out of memory; they then
   * count it as lost. It needs no thread of the network, and returns once they have been told.
   */
  void announceOutOfMemory();

  /**
   * Briefly flushes what is queued, then ends all threads. A leader that has had a standby waits
   * until each member has its goodbye or is lost.
   */
  @Override
  void close();

  /**
   * Is told of messages and lost peers. It is called on the network's threads, several at once, and
   * must not block.
   */
  interface Listener {
    /** Called when a message has arrived. */
    void received(Peer from, byte[] message);

    /**
     * Called once for a peer that is lost. Afterwards, only data that it had already sent may still
     * be delivered.
     */
    void lost(Peer peer, String reason);

    /**
     * Called in place of {@link #lost} for the leader, when a standby has taken over. The new
     * leader is told first, and each follower before the new leader's first message by {@link
     * #send}.
     *
     * @param reason why the former leader was lost
     */
    void leaderChanged(Peer newLeader, String reason);

    /**
     * Called once on a leader that must stop without a result, since a standby may have taken over.
     * All its links are closed, and no loss is reported for them.
     */
    void deposed(String reason);

    /** Called when a thread of the network has run out of memory, so that messages may be lost. */
    void ranOutOfMemory(OutOfMemoryError error);
  }
}
