package dev.chareot.balancers.internal.namd;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.internal.graph.MulticastNets;
import java.util.BitSet;

/** Decides which chares play the part of NAMD's patches. All others are computes. */
final class PatchClassifier {
  private PatchClassifier() {}

  /**
   * The patches are the chares that send multicasts and have coordinates. Failing any, they are all
   * that send multicasts; failing those, every chare is one.
   */
  static BitSet patches(LoadGraph graph, MulticastNets nets) {
    BitSet senders = new BitSet();
    BitSet located = new BitSet();
    for (int root : nets.roots()) {
      senders.set(root);
      located.set(root, graph.coordinates(root).length > 0);
    }
    if (senders.isEmpty()) {
      senders.set(0, graph.chares());
    }
    return located.isEmpty() ? senders : located;
  }

  /** Each patch's load together with its share of its computes'. */
  static double[] work(LoadGraph graph, MulticastNets nets, BitSet patches) {
    double[] work = new double[graph.chares()];
    for (int chare = 0; chare < work.length; chare++) {
      if (patches.get(chare)) {
        work[chare] += graph.load(chare);
      } else if (!graph.isPinned(chare)) {
        int joined = nets.joined().size(chare);
        for (int rank = 0; rank < joined; rank++) {
          work[nets.roots()[nets.joined().item(chare, rank)]] += graph.load(chare) / joined;
        }
      }
    }
    return work;
  }
}
