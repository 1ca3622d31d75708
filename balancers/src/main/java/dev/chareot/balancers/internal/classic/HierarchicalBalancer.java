package dev.chareot.balancers.internal.classic;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.NumberOption;
import dev.chareot.balancers.internal.assignment.TunableBalancer;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Balances down a tree of compact groups of processors, after Zheng's HybridLB. Moves between
 * groups are expensive, so there it only refines; within a lowest group it balances greedily. Each
 * decision therefore chooses only among the members of one group.
 */
public final class HierarchicalBalancer implements TunableBalancer {
  /** The most processors in a lowest group, and the most groups in a higher one. */
  private static final NumberOption GROUP_SIZE = new NumberOption("group-size", 2, 1 << 20, true);

  private static final int DEFAULT_GROUP_SIZE = 32;

  @Override
  public Mapping balance(Problem problem) {
    ProcessorGroupTree tree =
        new ProcessorGroupTree(problem, (int) GROUP_SIZE.in(problem, DEFAULT_GROUP_SIZE));
    tree.descend(
        IntStream.range(0, problem.graph().chares()).toArray(), 0, problem.machine().processors());
    return tree.toMapping();
  }

  @Override
  public List<NumberOption> numberOptions() {
    return List.of(GROUP_SIZE);
  }

  @Override
  public String description() {
    return "evens out groups of processors with few moves, then balances within each group";
  }
}
