package dev.chareot.balancers.internal.classic;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Sheds chares from the processors that are over the limit, and leaves the rest alone. */
public final class RefineBalancer implements Balancer {
  @Override
  public Mapping balance(Problem problem) {
    LoadGraph graph = problem.graph();
    int[] processors = problem.current().toArray();
    ProcessorLoads loads = new ProcessorLoads(problem.machine().processors());
    for (int chare = 0; chare < graph.chares(); chare++) {
      loads.add(processors[chare], graph.load(chare));
    }
    double ceiling = problem.imbalanceLimit() * graph.totalLoad() / problem.machine().processors();
    List<Integer> heaviestFirst =
        IntStream.range(0, graph.chares())
            .filter(chare -> !graph.isPinned(chare) && graph.load(chare) > 0)
            .boxed()
            .sorted(Comparator.<Integer>comparingDouble(graph::load).reversed())
            .toList();
    // Moves that keep the receiver within the limit come first; then any that lowers the peak.
    for (boolean mustFit : new boolean[] {true, false}) {
      for (int chare : heaviestFirst) {
        int from = processors[chare];
        int to = loads.lightest();
        double received = loads.of(to) + graph.load(chare);
        if (loads.of(from) > ceiling
            && (mustFit ? received <= ceiling : received < loads.of(from))) {
          loads.add(from, -graph.load(chare));
          loads.add(to, graph.load(chare));
          processors[chare] = to;
        }
      }
    }
    return Mapping.of(processors);
  }

  @Override
  public String description() {
    return "moves a few chares off overloaded processors, blind to communication";
  }
}
