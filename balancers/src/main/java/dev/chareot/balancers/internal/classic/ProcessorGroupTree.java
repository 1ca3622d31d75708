package dev.chareot.balancers.internal.classic;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.SortOrders;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The tree of processor groups that {@link HierarchicalBalancer} balances from the top down. A
 * group is a run of ranks in the machine's compact order.
 */
final class ProcessorGroupTree {
  /** Groups get this share of the slack under the limit, and leave the rest to their members. */
  private static final double GROUP_SLACK = 0.25;

  private final Problem problem;
  private final int groupSize;
  private final int[] processors;
  private final int[] ranks;
  private final double meanTime;

  ProcessorGroupTree(Problem problem, int groupSize) {
    this.problem = problem;
    this.groupSize = groupSize;
    processors = SortOrders.compact(problem.machine());
    int[] rankOf =
        SortOrders.rising(IntStream.range(0, processors.length), rank -> processors[rank]);
    ranks =
        Arrays.stream(problem.current().toArray()).map(processor -> rankOf[processor]).toArray();
    meanTime = Assignment.pinned(problem).meanTime();
  }

  /** Shares out the chares that are in a group among its members, and so on down. */
  void descend(int[] chares, int first, int end) {
    int size = end - first;
    boolean lowest = size <= groupSize;
    int members = lowest ? size : Math.min(groupSize, (size - 1) / groupSize + 1);
    int[] starts =
        IntStream.rangeClosed(0, members)
            .map(i -> first + (int) ((long) size * i / members))
            .toArray();
    Problem groupProblem = groupProblem(chares, starts, lowest ? 1 : GROUP_SLACK);
    Mapping plan =
        (lowest ? new GreedyRefineBalancer() : new RefineBalancer()).balance(groupProblem);
    IntStream.Builder[] shares = new IntStream.Builder[members];
    Arrays.setAll(shares, member -> IntStream.builder());
    for (int i = 0; i < chares.length; i++) {
      int member = plan.processorOf(i);
      if (member != groupProblem.current().processorOf(i)) {
        ranks[chares[i]] = starts[member] + i % (starts[member + 1] - starts[member]);
      }
      shares[member].add(chares[i]);
    }
    for (int member = 0; !lowest && member < members && !problem.outOfTime(); member++) {
      descend(shares[member].build().toArray(), starts[member], starts[member + 1]);
    }
  }

  /** The problem in which each member of a group is one processor. */
  private Problem groupProblem(int[] chares, int[] starts, double slack) {
    LoadGraph.Builder builder = LoadGraph.builder(chares.length);
    int[] current = new int[chares.length];
    for (int i = 0; i < chares.length; i++) {
      builder.load(i, problem.graph().load(chares[i]));
      if (problem.graph().isPinned(chares[i])) {
        builder.pin(i);
      }
      int found = Arrays.binarySearch(starts, ranks[chares[i]]);
      current[i] = found >= 0 ? found : -found - 2;
    }
    LoadGraph graph = builder.build();
    double[] speeds = sums(starts, problem::speed);
    double[] backgrounds = sums(starts, problem::background);
    double ownMean =
        (graph.totalLoad() + DoubleStream.of(backgrounds).sum()) / DoubleStream.of(speeds).sum();
    double ceiling = meanTime * (1 + slack * (problem.imbalanceLimit() - 1));
    // The quotient overflows where the user's limit is vast, or the group has next to no load.
    double limit = ownMean > 0 ? Math.min(Double.MAX_VALUE, ceiling / ownMean) : 1;
    return Problem.builder(graph, Machine.local(speeds.length))
        .current(Mapping.of(current))
        .speeds(speeds)
        .backgrounds(backgrounds)
        .imbalanceLimit(Math.max(1, limit))
        .build();
  }

  private double[] sums(int[] starts, IntToDoubleFunction ofProcessor) {
    return IntStream.range(0, starts.length - 1)
        .mapToDouble(
            m -> Arrays.stream(processors, starts[m], starts[m + 1]).mapToDouble(ofProcessor).sum())
        .toArray();
  }

  Mapping toMapping() {
    return Mapping.of(Arrays.stream(ranks).map(rank -> processors[rank]).toArray());
  }
}
