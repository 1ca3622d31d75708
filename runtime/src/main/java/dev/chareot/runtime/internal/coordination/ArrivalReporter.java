package dev.chareot.runtime.internal.coordination;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.Residents;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.BiConsumer;

/**
 * Sums one worker's arrivals at barriers, and decides when the root is told of them.
 *
 * <p>From another JVM each report is a frame, and all of them cross the links next to the root. So
 * such a worker reports its first arrivals at a barrier, which tell the root that the barrier has
 * begun, and then keeps the rest until none of its chares is behind. The barrier cannot be complete
 * before that.
 */
final class ArrivalReporter {
  private final Residents residents;
  private final boolean farFromRoot;
  private final BiConsumer<Integer, Long> report;

  /** The summed weights that have yet to be reported, by the barrier's step. */
  private final Map<Integer, Long> unreported = new HashMap<>();

  /** The chares that were behind each barrier at its first report, and may still be. */
  private final Map<Integer, Queue<Resident>> laggards = new HashMap<>();

  ArrivalReporter(Residents residents, boolean farFromRoot, BiConsumer<Integer, Long> report) {
    this.residents = residents;
    this.farFromRoot = farFromRoot;
    this.report = report;
  }

  void add(int step, long weight) {
    unreported.merge(step, weight, Long::sum);
  }

  void flush() {
    if (unreported.isEmpty() && laggards.isEmpty()) {
      return;
    }
    unreported.keySet().removeIf(this::reportIfDue);
    laggards.keySet().removeIf(step -> !hasLaggards(step));
  }

  private boolean reportIfDue(int step) {
    if (laggards.containsKey(step) && hasLaggards(step)) {
      return false;
    }
    report.accept(step, unreported.getOrDefault(step, 0L));
    if (farFromRoot) {
      laggards.computeIfAbsent(step, this::findLaggards);
    }
    return true;
  }

  private Queue<Resident> findLaggards(int step) {
    Queue<Resident> found = new ArrayDeque<>();
    residents.forEachResident(
        resident -> {
          if (resident.step() < step && resident.takesSteps()) {
            found.add(resident);
          }
        });
    return found;
  }

  /** A chare that has left belongs to another thread, so its step is read only if it is here. */
  @SuppressWarnings("ReferenceEquality")
  private boolean hasLaggards(int step) {
    Queue<Resident> behind = requireNonNull(laggards.get(step));
    for (; !behind.isEmpty(); behind.remove()) {
      Resident next = behind.element();
      if (residents.resident(next.address()) == next && next.step() < step) {
        return true;
      }
    }
    return false;
  }
}
