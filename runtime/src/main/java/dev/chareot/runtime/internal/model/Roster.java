package dev.chareot.runtime.internal.model;

import dev.chareot.machine.Machine;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * Which JVM has which workers, and which worker which processors. JVM 0 leads: it runs the program
 * and has the root worker. Each JVM's workers have consecutive numbers. Any JVM may have processor
 * 0.
 *
 * @param parentOfJvm the spanning tree, along which run-wide protocols talk
 * @param self the JVM that this is, or {@link #EVERY_JVM} in the simulator
 */
public record Roster(
    int[] jvmOfWorker,
    int[] workerOfProcessor,
    int[] firstProcessorOfJvm,
    int[] parentOfJvm,
    int self) {
  public static final int EVERY_JVM = -1;

  /** Stands for a JVM that has no workers in the roster, since it has yet to join or has left. */
  public static final int NO_JVM = Integer.MAX_VALUE - 1;

  /**
   * Takes the workers that JVMs offer, in turn, until there is one for each processor. JVMs that
   * get none are left out.
   */
  public static Roster of(List<Integer> offers, Machine machine, int self) {
    int[] taken = takeWorkers(offers, machine.processors());
    return of(taken, machine.compactBlocks(IntStream.of(taken).sum()), self);
  }

  /** How many of each JVM's workers are taken, in turn, for so many processors. */
  public static int[] takeWorkers(List<Integer> offers, int processors) {
    int[] taken = new int[offers.size()];
    int left = Math.min(processors, offers.stream().mapToInt(offer -> offer).sum());
    for (int jvm = 0; left > 0; jvm = (jvm + 1) % taken.length) {
      if (taken[jvm] < offers.get(jvm)) {
        taken[jvm]++;
        left--;
      }
    }
    return taken;
  }

  /** The roster in which each worker has the given processors, and at least one. */
  public static Roster of(int[] workersOfJvm, int[] workerOfProcessor, int self) {
    int[] jvmOfWorker =
        IntStream.range(0, workersOfJvm.length)
            .flatMap(jvm -> IntStream.range(0, workersOfJvm[jvm]).map(worker -> jvm))
            .toArray();
    int[] firstProcessorOfJvm = new int[jvmOfWorker[jvmOfWorker.length - 1] + 1];
    for (int processor = workerOfProcessor.length - 1; processor >= 0; processor--) {
      firstProcessorOfJvm[jvmOfWorker[workerOfProcessor[processor]]] = processor;
    }
    int[] parents = JvmTree.parents(firstProcessorOfJvm.length, (from, to) -> Math.abs(from - to));
    return new Roster(jvmOfWorker, workerOfProcessor, firstProcessorOfJvm, parents, self);
  }

  /** The same roster, with a tree that follows these distances between its JVMs. */
  public Roster withTreeAlong(IntBinaryOperator distance) {
    return new Roster(
        jvmOfWorker,
        workerOfProcessor,
        firstProcessorOfJvm,
        JvmTree.parents(jvms(), distance),
        self);
  }

  /** The same roster, as another JVM sees it. */
  public Roster seenFrom(int jvm) {
    return new Roster(jvmOfWorker, workerOfProcessor, firstProcessorOfJvm, parentOfJvm, jvm);
  }

  public int jvms() {
    return firstProcessorOfJvm.length;
  }

  public int workers() {
    return jvmOfWorker.length;
  }

  public int jvmOf(int worker) {
    return jvmOfWorker[worker];
  }

  public boolean together(int worker, int other) {
    return jvmOfWorker[worker] == jvmOfWorker[other];
  }

  public boolean leads() {
    return self <= 0;
  }

  public boolean isLocal(int worker) {
    return self == EVERY_JVM || jvmOfWorker[worker] == self;
  }

  public int[] localWorkers() {
    return self == EVERY_JVM ? IntStream.range(0, workers()).toArray() : workersOf(self);
  }

  public int[] workersOf(int jvm) {
    return IntStream.range(firstWorkerOf(jvm), firstWorkerOf(jvm + 1)).toArray();
  }

  /** The first worker of a JVM, which does the work that each JVM needs only once. */
  public int firstWorkerOf(int jvm) {
    int low = 0;
    int high = workers();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (jvmOfWorker[middle] < jvm) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  public boolean isFirstInJvm(int worker) {
    return worker == 0 || !together(worker - 1, worker);
  }

  /**
   * A worker's parent in the tree: its JVM's first worker or, for that one, the parent JVM's. The
   * root is its own.
   */
  public int parentOf(int worker) {
    int jvm = jvmOf(worker);
    return firstWorkerOf(isFirstInJvm(worker) && jvm > 0 ? parentOfJvm[jvm] : jvm);
  }

  /** A worker's children in the tree, those of other JVMs first, since they have further to go. */
  public int[] childrenOf(int worker) {
    if (!isFirstInJvm(worker)) {
      return new int[0];
    }
    int jvm = jvmOf(worker);
    return IntStream.concat(
            IntStream.range(0, jvms())
                .filter(other -> parentOfJvm[other] == jvm)
                .map(this::firstWorkerOf),
            IntStream.of(workersOf(jvm)).skip(1))
        .toArray();
  }

  public int processors() {
    return workerOfProcessor.length;
  }

  public int workerOf(int processor) {
    return workerOfProcessor[processor];
  }

  public int[] processorsOf(int worker) {
    return IntStream.range(0, processors())
        .filter(processor -> workerOf(processor) == worker)
        .toArray();
  }
}
