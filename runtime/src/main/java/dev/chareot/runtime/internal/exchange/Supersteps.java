package dev.chareot.runtime.internal.exchange;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * One JVM's part in a computation that all JVMs run. Each must make the same calls in the same
 * order, and the next only once the future of the last is complete.
 */
public interface Supersteps {
  /** The JVM that has the root worker. */
  int LEADER = 0;

  int self();

  int jvms();

  /**
   * Delivers every JVM's data, and gives the parcels for this one in the order of their senders.
   */
  CompletableFuture<List<Parcel>> exchange(Outgoing outgoing);

  /** Combines a tally from each JVM, and gives all of them the result. */
  CompletableFuture<Tally> combine(Tally own);

  /** As {@link #combine}, but only the leader's result is whole. */
  CompletableFuture<Tally> combineAtLeader(Tally own);

  /** Adds up each of some numbers over all JVMs. */
  default CompletableFuture<double[]> sum(double... own) {
    return combine(new Tally(new double[][] {own})).thenApply(all -> all.sums()[0]);
  }
}
