package dev.chareot.monitoring.internal.picture;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Multicast;
import java.util.BitSet;

/** The traffic between processors under a mapping, counted in the same way as hop-bytes. */
record ProcessorTraffic(LoadGraph graph, Mapping mapping, int processors) {
  @FunctionalInterface
  interface Visitor {
    void visit(int fromProcessor, int toProcessor, double bytes);
  }

  void forEach(Visitor visitor) {
    for (Edge edge : graph.edges()) {
      visitor.visit(mapping.processorOf(edge.from()), mapping.processorOf(edge.to()), edge.bytes());
    }
    BitSet reached = new BitSet(processors);
    for (Multicast multicast : graph.multicasts()) {
      int source = mapping.processorOf(multicast.root());
      int[] members = multicast.members();
      for (int member : members) {
        int destination = mapping.processorOf(member);
        if (!reached.get(destination)) {
          reached.set(destination);
          visitor.visit(source, destination, multicast.bytesOut());
          visitor.visit(destination, source, multicast.bytesBack());
        }
      }
      for (int member : members) {
        reached.clear(mapping.processorOf(member));
      }
    }
  }
}
