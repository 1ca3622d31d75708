package dev.chareot.benchmarks.internal.messaging;

/**
 * The programs of the messaging benchmark, as one runtime implements them. Each method runs some
 * rounds, and returns the nanoseconds that they took.
 */
interface MessagingWorkloads extends AutoCloseable {
  int WORKERS = 2;

  /** The number of chares in the ring and in the broadcast. */
  int CHARES = 1024;

  /** In the exchange, each chare sends to this many neighbours on either side. */
  int REACH = 3;

  /** A round is one message, bounced between two chares. */
  long pingPong(boolean apart, int rounds);

  /**
   * In a round, every chare of a ring sends to its neighbours and waits for theirs.
   *
   * @param scattered whether chares are dealt to the workers in turn, not in two blocks
   */
  long exchange(boolean scattered, int rounds);

  /** A round is a broadcast and then a sum over all its receivers. */
  long broadcastAndReduce(int rounds);

  /** A round is one chare of a binary tree: it is created, replies to its parent, and ends. */
  long createTree(int rounds);

  /**
   * Task Bench's stencil: in a round, one chare on each worker runs a task, which needs every
   * chare's result from the round before.
   */
  long taskGraph(int iterations, int rounds);

  @Override
  void close();
}
