package dev.chareot.runtime.internal.measurement;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.observation.PhaseView;
import java.util.stream.IntStream;

/** An observer's view of a phase in levels, with a vertex for each processor. */
record ProcessorView(Phase phase, LoadGraph graph, Mapping mapping) implements PhaseView {
  ProcessorView(Phase phase, LoadGraph graph) {
    this(phase, graph, Mapping.of(IntStream.range(0, graph.chares()).toArray()));
  }

  @Override
  public boolean finished() {
    return true;
  }

  @Override
  public double load(int chare) {
    return graph.load(chare);
  }

  @Override
  public String name(int chare) {
    return "all of processor " + chare;
  }
}
