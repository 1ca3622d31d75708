package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.internal.graph.MulticastNets;

/** How many of a net's members each processor holds. */
sealed interface NetMemberCounts permits NetMemberCounts.Dense, HashedNetMemberCounts {
  int MAX_DENSE_COUNTS = 1 << 20;

  static NetMemberCounts of(MulticastNets nets, int processors) {
    return (long) nets.size() * processors <= MAX_DENSE_COUNTS
        ? new Dense(new int[nets.size() * processors], processors)
        : new HashedNetMemberCounts(nets, processors);
  }

  int count(int net, int processor);

  void add(int net, int processor);

  void remove(int net, int processor);

  /** A count for every net on every processor, which is read without a branch. */
  record Dense(int[] counts, int processors) implements NetMemberCounts {
    @Override
    public int count(int net, int processor) {
      return counts[net * processors + processor];
    }

    @Override
    public void add(int net, int processor) {
      counts[net * processors + processor]++;
    }

    @Override
    public void remove(int net, int processor) {
      counts[net * processors + processor]--;
    }
  }
}
