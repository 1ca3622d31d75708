package dev.chareot.balancers.internal.classic;

import java.util.Comparator;
import java.util.TreeSet;

/** The load on each processor, kept in order. Ties go to the lower processor number. */
final class ProcessorLoads {
  private final double[] loads;
  private final TreeSet<Integer> lightestFirst;

  ProcessorLoads(int processors) {
    loads = new double[processors];
    lightestFirst =
        new TreeSet<>(
            Comparator.<Integer>comparingDouble(p -> loads[p])
                .thenComparing(Comparator.naturalOrder()));
    for (int processor = 0; processor < processors; processor++) {
      lightestFirst.add(processor);
    }
  }

  double of(int processor) {
    return loads[processor];
  }

  int lightest() {
    return lightestFirst.first();
  }

  void add(int processor, double load) {
    lightestFirst.remove(processor);
    loads[processor] += load;
    lightestFirst.add(processor);
  }
}
