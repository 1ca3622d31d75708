package dev.chareot.balancers.internal.classic;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Longest processing time first: nearly perfect balance, at the price of moving almost all. */
public final class GreedyBalancer implements Balancer {
  @Override
  public Mapping balance(Problem problem) {
    LoadGraph graph = problem.graph();
    int[] processors = problem.current().toArray();
    ProcessorLoads loads = new ProcessorLoads(problem.machine().processors());
    List<Integer> movable = new ArrayList<>();
    for (int chare = 0; chare < graph.chares(); chare++) {
      // Chares without load would all pile up on one processor, which never gets heavier.
      if (graph.isPinned(chare) || graph.load(chare) == 0) {
        loads.add(processors[chare], graph.load(chare));
      } else {
        movable.add(chare);
      }
    }
    movable.sort(Comparator.<Integer>comparingDouble(graph::load).reversed());
    for (int chare : movable) {
      processors[chare] = loads.lightest();
      loads.add(processors[chare], graph.load(chare));
    }
    return Mapping.of(processors);
  }

  @Override
  public String description() {
    return "puts the heaviest chare on the least loaded processor, blind to communication";
  }
}
