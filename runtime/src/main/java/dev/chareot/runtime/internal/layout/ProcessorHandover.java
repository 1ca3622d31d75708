package dev.chareot.runtime.internal.layout;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.model.Regrouping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Shares a named machine's processors out again among JVMs that claim no nodes, so that few change
 * hands: a JVM gives up only what it has beyond its new share.
 */
final class ProcessorHandover {
  private ProcessorHandover() {}

  /**
   * Returns the worker of each processor.
   *
   * @param holders the JVM that has each processor so far, or {@link Regrouping#GONE}
   */
  static int[] reassign(Machine machine, int[] holders, int[] workersOfJvm) {
    int[] rank = machine.compactBlocks(machine.processors());
    Comparator<Integer> compactly = Comparator.comparingInt(processor -> rank[processor]);
    List<List<Integer>> owned =
        Stream.<List<Integer>>generate(ArrayList::new).limit(workersOfJvm.length).toList();
    Queue<Integer> free = new PriorityQueue<>(compactly);
    IntStream.range(0, holders.length)
        .boxed()
        .sorted(compactly)
        .forEach(
            processor ->
                (holders[processor] == Regrouping.GONE ? free : owned.get(holders[processor]))
                    .add(processor));
    int[] shares = sharesOf(holders.length, workersOfJvm);
    for (int jvm = 0; jvm < shares.length; jvm++) {
      List<Integer> own = owned.get(jvm);
      int excess = Math.max(0, own.size() - shares[jvm]);
      // Neighbouring JVMs give up the ends that touch.
      List<Integer> given =
          jvm % 2 == 0 ? own.subList(own.size() - excess, own.size()) : own.subList(0, excess);
      free.addAll(given);
      given.clear();
    }
    int[] workerOfProcessor = new int[holders.length];
    int firstWorker = 0;
    for (int jvm = 0; jvm < shares.length; jvm++) {
      List<Integer> own = owned.get(jvm);
      while (own.size() < shares[jvm]) {
        own.add(free.remove());
      }
      own.sort(compactly);
      for (int turn = 0; turn < own.size(); turn++) {
        workerOfProcessor[own.get(turn)] =
            firstWorker + (int) ((long) turn * workersOfJvm[jvm] / own.size());
      }
      firstWorker += workersOfJvm[jvm];
    }
    return workerOfProcessor;
  }

  private static int[] sharesOf(int processors, int[] workersOfJvm) {
    long workers = IntStream.of(workersOfJvm).sum();
    int[] shares = new int[workersOfJvm.length];
    long before = 0;
    for (int jvm = 0; jvm < shares.length; jvm++) {
      shares[jvm] =
          (int)
              (processors * (before + workersOfJvm[jvm]) / workers - processors * before / workers);
      before += workersOfJvm[jvm];
    }
    return shares;
  }
}
