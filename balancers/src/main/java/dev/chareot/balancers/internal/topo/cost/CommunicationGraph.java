package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Multicast;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.graph.CsrIndex;
import dev.chareot.balancers.internal.graph.MulticastNets;
import dev.chareot.balancers.internal.graph.SortedEdgeList;

/**
 * The traffic between chares, as a graph of point-to-point bytes and a hypergraph of multicasts.
 *
 * @param pairs the bytes between two chares, both directions together
 * @param nets the multicasts
 * @param starGraph the pairs, and an edge from each net's root to each member (the star expansion),
 *     for methods that handle only edges
 * @param notSpokes the chares that are no {@linkplain HubVertices#notSpokes spokes}, in rising
 *     order
 * @param bytesPerUnit a power of two that brings all weights within the range of a float
 */
public record CommunicationGraph(
    CsrGraph pairs, MulticastNets nets, CsrGraph starGraph, int[] notSpokes, double bytesPerUnit) {
  static CommunicationGraph of(LoadGraph graph) {
    SortedEdgeList edges = SortedEdgeList.of(graph);
    double most = edges.mostBytes();
    for (Multicast multicast : graph.multicasts()) {
      most = Math.max(most, multicast.bytesOut() + multicast.bytesBack());
    }
    double unit = most > 0 ? Math.scalb(1.0, Math.getExponent(most)) : 1;
    return of(edges.undirected(unit), MulticastNets.of(graph, unit), unit);
  }

  private static CommunicationGraph of(CsrGraph pairs, MulticastNets nets, double unit) {
    CsrGraph starGraph = nets.size() == 0 ? pairs : starExpansion(pairs, nets);
    return new CommunicationGraph(pairs, nets, starGraph, HubVertices.notSpokes(starGraph), unit);
  }

  CommunicationGraph contract(int[] clusterOf, int count) {
    return of(pairs.contract(clusterOf, count), nets.contract(clusterOf, count), bytesPerUnit);
  }

  private static CsrGraph starExpansion(CsrGraph pairs, MulticastNets nets) {
    CsrIndex joined = nets.joined();
    int arcs = pairs.arcs() + 2 * joined.items().length;
    CsrGraph.Builder starGraph = new CsrGraph.Builder(pairs.size(), arcs);
    for (int chare = 0; chare < pairs.size(); chare++) {
      for (int arc = pairs.starts()[chare]; arc < pairs.starts()[chare + 1]; arc++) {
        starGraph.add(pairs.neighbours()[arc], pairs.weights()[arc]);
      }
      for (int rank = 0; rank < joined.size(chare); rank++) {
        int net = joined.item(chare, rank);
        starGraph.add(nets.roots()[net], spokeBytes(nets, net));
      }
      for (int rank = 0; rank < nets.rooted().size(chare); rank++) {
        int net = nets.rooted().item(chare, rank);
        for (int member : nets.members()[net]) {
          starGraph.add(member, spokeBytes(nets, net));
        }
      }
      starGraph.endRow();
    }
    return starGraph.build();
  }

  /**
   * The weight of an edge from a net's root to a member. Members on one processor share a copy, so
   * this is the geometric mean of the cases where none share and all do.
   */
  private static double spokeBytes(MulticastNets nets, int net) {
    return nets.bytes()[net] / Math.sqrt(nets.members()[net].length);
  }
}
