package dev.chareot.machine.internal.replay;

import dev.chareot.machine.internal.network.EndpointBuffer;
import java.util.Arrays;

/**
 * Replays a multicast or a reduction. It crosses the network once for each processor: straight to
 * or from the root's, or along a tree over runs of processors.
 *
 * <p>A <em>stop</em> is a processor that takes part. Stop 0 is the root's, the others follow in
 * ascending order, and each stop's subtree is the run of stops that starts with it.
 */
final class CollectiveReplay {
  private static final int BRANCHES = 4;

  private final TaskGraphReplay replay;
  private final int root;
  private final double bytes;

  /** Each member's processor, or -1 for the root's, in the upper half and its task in the lower. */
  private final long[] members;

  private final int[] firstMember;
  private final int[] subtreeEnd;
  private final int[] parent;
  private final int[] missing;
  private int contributions;

  CollectiveReplay(TaskGraphReplay replay, int root, int[] tasks, double bytes, boolean tree) {
    this.replay = replay;
    this.root = root;
    this.bytes = bytes;
    members = new long[tasks.length];
    Arrays.setAll(members, member -> key(tasks[member]));
    Arrays.sort(members);
    firstMember = findStops();
    int stops = firstMember.length - 1;
    subtreeEnd = new int[stops];
    parent = new int[stops];
    missing = new int[stops];
    branch(0, stops, tree ? BRANCHES : stops);
  }

  /** Sends the root's message to every member. */
  void spread() {
    forward(0);
    if (firstMember[1] > 0) {
      hop(0, 0, 0, () -> deliver(0));
    }
  }

  /** Adds a member's part, and says whether it was the last. */
  boolean contribute(int task) {
    int member = Arrays.binarySearch(members, key(task));
    int found = Arrays.binarySearch(firstMember, 1, firstMember.length, member);
    combine(found >= 0 ? found : -found - 2);
    return ++contributions == members.length;
  }

  private void forward(int stop) {
    for (int next = stop + 1; next < subtreeEnd[stop]; next = subtreeEnd[next]) {
      int child = next;
      // Every child is sent the same buffer.
      hop(
          stop,
          child,
          stop + 1,
          () -> {
            forward(child);
            deliver(child);
          });
    }
  }

  private void deliver(int stop) {
    for (int member = firstMember[stop]; member < firstMember[stop + 1]; member++) {
      replay.release((int) members[member]);
    }
  }

  private void combine(int stop) {
    if (--missing[stop] == 0) {
      int above = parent[stop];
      hop(stop, above, above, stop == 0 ? () -> replay.release(root) : () -> combine(above));
    }
  }

  private void hop(int fromStop, int toStop, int bufferFor, Runnable receipt) {
    int from = taskAt(fromStop);
    int to = taskAt(toStop);
    int sender = replay.vertexOf(from);
    EndpointBuffer source =
        EndpointBuffer.sending(
            replay.processorOf(from), sender, replay.vertexOf(taskAt(bufferFor)));
    EndpointBuffer sink =
        EndpointBuffer.receiving(replay.processorOf(to), replay.vertexOf(to), sender);
    replay.transport().send(source, sink, bytes, receipt);
  }

  private int taskAt(int stop) {
    return stop == 0 ? root : (int) members[firstMember[stop]];
  }

  private long key(int task) {
    int processor = replay.processorOf(task);
    long rank = processor == replay.processorOf(root) ? -1 : processor;
    return (rank << Integer.SIZE) | task;
  }

  private int[] findStops() {
    int[] firsts = new int[members.length + 2];
    int stops = 1;
    long previous = -1;
    for (int member = 0; member < members.length; member++) {
      if (members[member] >> Integer.SIZE != previous) {
        previous = members[member] >> Integer.SIZE;
        firsts[stops++] = member;
      }
    }
    firsts[stops] = members.length;
    return Arrays.copyOf(firsts, stops + 1);
  }

  private void branch(int stop, int end, int branches) {
    subtreeEnd[stop] = end;
    missing[stop] = firstMember[stop + 1] - firstMember[stop];
    int subtree = (end - stop - 2) / branches + 1;
    for (int child = stop + 1; child < end; child += subtree) {
      parent[child] = stop;
      missing[stop]++;
      branch(child, Math.min(end, child + subtree), branches);
    }
  }
}
