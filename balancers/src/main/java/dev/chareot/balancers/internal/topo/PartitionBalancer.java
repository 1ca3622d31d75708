package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;

/**
 * Multilevel graph partitioning, as in METIS, which minimizes the bytes between processors whatever
 * their hops. It runs the search of {@link TopoBalancer} on a machine whose processors are all
 * equally far apart.
 */
public final class PartitionBalancer implements Balancer {
  @Override
  public Mapping balance(Problem problem) {
    int processors = problem.machine().processors();
    Problem inOneJvm = problem.toBuilder().jvms(new int[processors], new double[1][1]).build();
    return TopoBalancer.map(inOneJvm, Machine.local(processors));
  }

  @Override
  public String description() {
    return "cuts the fewest bytes between processors, blind to the topology";
  }
}
