package dev.chareot.runtime.internal.network;

/** This JVM's links to the other JVMs of its cluster. */
public interface ClusterNetwork extends AutoCloseable {
  /** Returns this JVM as its peers know it. */
  Peer self();

  /** Returns the JVM that started the cluster and decides its membership. */
  Peer leader();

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

  /** Briefly flushes what is queued, then ends all threads. */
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

    /** Called when a thread of the network has run out of memory, so that messages may be lost. */
    void ranOutOfMemory(OutOfMemoryError error);
  }
}
