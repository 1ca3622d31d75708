package dev.chareot.balancers.internal.bound;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Problem;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Bounds on how chares can be packed onto processors, from their loads alone. */
public final class LoadPacking {
  private static final double LARGEST_EXACT = 0x1p53;

  private final double[] rising;
  private final long commonDivisor;

  public LoadPacking(LoadGraph graph) {
    rising = IntStream.range(0, graph.chares()).mapToDouble(graph::load).sorted().toArray();
    boolean whole =
        graph.totalLoad() < LARGEST_EXACT
            && DoubleStream.of(rising).allMatch(load -> load == Math.rint(load));
    commonDivisor =
        whole
            ? DoubleStream.of(rising).mapToLong(load -> (long) load).reduce(0, LoadPacking::gcd)
            : 0;
  }

  /** A load that some processor must reach. */
  public double leastPeak(Problem problem) {
    int processors = problem.machine().processors();
    double mean = problem.graph().totalLoad() / processors;
    double even = commonDivisor == 0 ? mean : Math.ceil(mean / commonDivisor) * commonDivisor;
    double crowded = PigeonholeBound.leastPeak(rising, processors, 1);
    return Math.max(even, Math.max(crowded, pinned(problem)));
  }

  /** The part of a capacity that loads with a common divisor can fill. */
  double usable(double capacity) {
    return commonDivisor == 0 ? capacity : Math.floor(capacity / commonDivisor) * commonDivisor;
  }

  /** The most chares that fit a capacity together. */
  int mostThatFit(double capacity) {
    int count = 0;
    double sum = 0;
    while (count < rising.length && sum + rising[count] <= capacity) {
      sum += rising[count++];
    }
    return count;
  }

  private static double pinned(Problem problem) {
    double[] fixed = new double[problem.machine().processors()];
    for (int chare = 0; chare < problem.graph().chares(); chare++) {
      if (problem.graph().isPinned(chare)) {
        fixed[problem.current().processorOf(chare)] += problem.graph().load(chare);
      }
    }
    return DoubleStream.of(fixed).max().orElseThrow();
  }

  private static long gcd(long first, long second) {
    return second == 0 ? first : gcd(second, first % second);
  }
}
