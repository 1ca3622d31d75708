package dev.chareot.runtime.internal.measurement;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.observation.PhaseView;
import java.util.List;

/**
 * An observer's view of a phase.
 *
 * @param addresses of the vertices that are chares; the rest stand for background work
 */
record ObservedPhase(
    Phase phase,
    boolean finished,
    LoadGraph graph,
    Mapping mapping,
    double[] loads,
    List<ChareAddress> addresses)
    implements PhaseView {

  static ObservedPhase of(
      Phase phase, boolean finished, LoadGraphAssembler measured, LoadGraph graph) {
    VertexIndex vertices = measured.vertices();

    return new ObservedPhase(
        phase, finished, graph, vertices.mapping(), measured.observedLoads(), vertices.addresses());
  }

  @Override
  public double load(int chare) {
    return loads[chare];
  }

  @Override
  public String name(int chare) {
    return chare < addresses.size() ? addresses.get(chare).toString() : "background";
  }
}
