package dev.chareot.runtime.internal.levels;

import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Words;
import dev.chareot.runtime.internal.measurement.JvmFigures;
import dev.chareot.runtime.internal.multilevel.GraphShare;
import dev.chareot.runtime.internal.multilevel.Vertex;
import dev.chareot.runtime.internal.multilevel.VertexIds;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Makes a JVM's share of the graph that a plan is made on. Its first vertices are the movable
 * chares, in their order.
 *
 * <p>A multicast becomes an edge from its root to each member. They share its bytes, which is what
 * it costs if the members are on one processor. The light edges of a hub are {@linkplain HubFilter
 * left out}.
 */
final class ShareAssembler {
  private final ChareLookup lookup;
  private final Outgoing ends;

  private ShareAssembler(ChareLookup lookup, int jvms) {
    this.lookup = lookup;
    this.ends = new Outgoing(jvms);
  }

  /** The share, given the load of each movable chare. */
  static CompletableFuture<GraphShare> of(Supersteps steps, ChareLookup lookup, double[] loads) {
    ShareAssembler assembler = new ShareAssembler(lookup, steps.jvms());
    JvmFigures figures = lookup.figures();
    HubFilter.keep(
            flowsOf(figures),
            flow -> VertexIds.holderOf(lookup.ofTarget(flow.target()).vertex()) != steps.self(),
            lookup::sendersTo,
            figures.sources().size())
        .forEach(assembler::addEdge);
    return steps.exchange(assembler.ends).thenApply(parcels -> assembler.build(loads, parcels));
  }

  private static List<JvmFigures.Flow> flowsOf(JvmFigures figures) {
    List<JvmFigures.Flow> flows = new ArrayList<>(figures.flows());
    for (JvmFigures.FanOut fanOut : figures.fanOuts()) {
      double bytes = (fanOut.bytesOut() + fanOut.bytesBack()) / fanOut.members().length;
      for (long member : fanOut.members()) {
        flows.add(new JvmFigures.Flow(fanOut.source(), member, bytes, 1));
      }
    }
    return flows;
  }

  private void addEdge(JvmFigures.Flow flow) {
    long from = lookup.ofSource(flow.source()).vertex();
    long to = lookup.ofTarget(flow.target()).vertex();
    long traffic = Words.pair((float) flow.bytes(), (float) flow.messages());
    ends.to(VertexIds.holderOf(from)).add(from).add(to).add(traffic);
    ends.to(VertexIds.holderOf(to)).add(to).add(from).add(traffic);
  }

  private GraphShare build(double[] loads, List<Parcel> parcels) {
    GraphShare.Builder share = new GraphShare.Builder();
    for (int source = 0; source < loads.length; source++) {
      JvmFigures.Movable chare = lookup.figures().movables().get(source);
      share.add(
          lookup.ofSource(source).vertex(),
          new Vertex(
              chare.name(),
              loads[source],
              chare.sizeBytes(),
              chare.processor(),
              false,
              chare.position()));
    }
    lookup.figures().pinnedLoads().forEach((processor, load) -> addPinned(processor, load, share));
    for (Parcel parcel : parcels) {
      while (parcel.hasNext()) {
        long id = parcel.next();
        long neighbour = parcel.next();
        long traffic = parcel.next();
        if (!share.has(id)) {
          addPinned(VertexIds.processorOf(id), 0, share);
        }
        share.addArc(id, neighbour, Words.highFloat(traffic), Words.lowFloat(traffic));
      }
    }
    return share.build();
  }

  private void addPinned(int processor, double load, GraphShare.Builder share) {
    share.add(
        lookup.ofPinned(processor).vertex(),
        new Vertex(Long.MAX_VALUE, load, 0, processor, true, new double[0]));
  }
}
