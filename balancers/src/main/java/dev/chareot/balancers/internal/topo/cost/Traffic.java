package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.internal.graph.Groups;

/**
 * Who talks to whom.
 *
 * @param pairs the bytes between two chares, both directions together
 * @param nets the multicasts
 * @param sketch the pairs, and an edge from each net's root to each member: an approximation for
 *     methods that know only edges
 */
public record Traffic(Graph pairs, Nets nets, Graph sketch) {
  static Traffic of(LoadGraph graph) {
    Graph pairs = pairsOf(graph);
    Nets nets = Nets.of(graph);
    return new Traffic(pairs, nets, nets.size() == 0 ? pairs : sketchOf(pairs, nets));
  }

  private static Graph pairsOf(LoadGraph graph) {
    Graph.Builder pairs = new Graph.Builder(graph.chares(), graph.edges().size());
    for (int chare = 0; chare < graph.chares(); chare++) {
      for (Edge edge : graph.edgesOf(chare)) {
        pairs.add(edge.other(chare), edge.bytes());
      }
      pairs.endRow();
    }
    return pairs.build();
  }

  private static Graph sketchOf(Graph pairs, Nets nets) {
    Groups joined = nets.joined();
    int arcs = pairs.starts()[pairs.size()] + 2 * joined.items().length;
    Graph.Builder sketch = new Graph.Builder(pairs.size(), arcs);
    for (int chare = 0; chare < pairs.size(); chare++) {
      for (int arc = pairs.starts()[chare]; arc < pairs.starts()[chare + 1]; arc++) {
        sketch.add(pairs.neighbours()[arc], pairs.weights()[arc]);
      }
      for (int rank = 0; rank < joined.size(chare); rank++) {
        int net = joined.item(chare, rank);
        sketch.add(nets.roots()[net], spokeBytes(nets, net));
      }
      for (int rank = 0; rank < nets.rooted().size(chare); rank++) {
        int net = nets.rooted().item(chare, rank);
        for (int member : nets.members()[net]) {
          sketch.add(member, spokeBytes(nets, net));
        }
      }
      sketch.endRow();
    }
    return sketch.build();
  }

  /** Members on one processor share a copy: halfway between none sharing and all sharing. */
  private static double spokeBytes(Nets nets, int net) {
    return nets.bytes()[net] / Math.sqrt(nets.members()[net].length);
  }
}
