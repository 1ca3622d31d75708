package dev.chareot.runtime.internal.run;

import dev.chareot.machine.Machine;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which JVM has which workers, and which worker which processors. JVM 0 leads: it runs the program
 * and has the root worker. Each JVM's workers have consecutive numbers, and so a compact block.
 *
 * @param self the JVM that this is, or {@link #EVERY_JVM} in the simulator
 */
public record Roster(int[] jvmOfWorker, int[] workerOfProcessor, int self) {
  public static final int EVERY_JVM = -1;

  /**
   * Takes the workers that JVMs offer, in turn, until there is one for each processor. JVMs that
   * get none are left out.
   */
  public static Roster of(List<Integer> offers, Machine machine, int self) {
    int[] taken = new int[offers.size()];
    int left = Math.min(machine.processors(), offers.stream().mapToInt(offer -> offer).sum());
    for (int jvm = 0; left > 0; jvm = (jvm + 1) % taken.length) {
      if (taken[jvm] < offers.get(jvm)) {
        taken[jvm]++;
        left--;
      }
    }
    int[] jvmOfWorker =
        IntStream.range(0, taken.length)
            .flatMap(jvm -> IntStream.range(0, taken[jvm]).map(worker -> jvm))
            .toArray();
    return new Roster(jvmOfWorker, machine.compactBlocks(jvmOfWorker.length), self);
  }

  /** The same roster, as another JVM sees it. */
  public Roster seenFrom(int jvm) {
    return new Roster(jvmOfWorker, workerOfProcessor, jvm);
  }

  public int jvms() {
    return jvmOfWorker[jvmOfWorker.length - 1] + 1;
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
    return IntStream.range(0, workers()).filter(this::isLocal).toArray();
  }

  /** The lowest processor of each JVM. */
  int[] firstProcessors() {
    int[] first = new int[jvms()];
    for (int processor = workerOfProcessor.length - 1; processor >= 0; processor--) {
      first[jvmOf(workerOfProcessor[processor])] = processor;
    }
    return first;
  }
}
