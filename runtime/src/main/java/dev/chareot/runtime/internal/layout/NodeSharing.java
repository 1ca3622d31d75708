package dev.chareot.runtime.internal.layout;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.NodeSet;
import dev.chareot.runtime.internal.model.Roster;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Shares out the cores of the nodes that JVMs hold: first among the JVMs of each node, by their
 * workers, and then in compact blocks among each JVM's workers.
 */
final class NodeSharing {
  private final Machine whole;
  private final List<JvmOffer> jvms;

  /** The holders of each node that has any, in the order of the nodes. */
  private final Map<Integer, List<Holder>> holdersOfNode = new TreeMap<>();

  private final List<Holder> holders = new ArrayList<>();

  /** A JVM with a claim, or all the JVMs without one. */
  private static final class Holder {
    final NodeSet nodes;
    final List<Integer> jvms;

    /** Its processors as the held machine numbers them, and as one of only its own nodes does. */
    final List<Core> cores = new ArrayList<>();

    int nodesSoFar;

    Holder(NodeSet nodes, List<Integer> jvms) {
      this.nodes = nodes;
      this.jvms = jvms;
    }
  }

  private record Core(int processor, int ownProcessor) {}

  /**
   * Shares out the cores.
   *
   * @param unclaimed the nodes for the JVMs whose claims are empty, with a core at least for each
   */
  NodeSharing(Machine whole, List<JvmOffer> jvms, List<NodeSet> claims, NodeSet unclaimed) {
    this.whole = whole;
    this.jvms = jvms;
    List<Integer> others = new ArrayList<>();
    for (int jvm = 0; jvm < jvms.size(); jvm++) {
      if (claims.get(jvm).isEmpty()) {
        others.add(jvm);
      } else {
        add(new Holder(claims.get(jvm), List.of(jvm)));
      }
    }
    if (!others.isEmpty()) {
      add(new Holder(unclaimed, others));
    }
    int firstProcessor = 0;
    for (List<Holder> sharers : holdersOfNode.values()) {
      shareCores(firstProcessor, sharers);
      firstProcessor += whole.coresPerNode();
    }
  }

  private void add(Holder holder) {
    holders.add(holder);
    holder.nodes.stream()
        .forEach(
            node -> holdersOfNode.computeIfAbsent(node, first -> new ArrayList<>()).add(holder));
  }

  /** Each holder gets a core, and each further core goes to whoever has the fewest a worker. */
  private void shareCores(int firstProcessor, List<Holder> sharers) {
    int[] counts = new int[sharers.size()];
    Arrays.fill(counts, 1);
    double[] workers =
        sharers.stream().mapToDouble(holder -> jvms.get(holder.jvms.get(0)).workers()).toArray();
    for (int dealt = counts.length; dealt < whole.coresPerNode(); dealt++) {
      int neediest = 0;
      for (int turn = 1; turn < counts.length; turn++) {
        if (counts[turn] / workers[turn] < counts[neediest] / workers[neediest]) {
          neediest = turn;
        }
      }
      counts[neediest]++;
    }
    int core = 0;
    for (int turn = 0; turn < counts.length; turn++) {
      Holder holder = sharers.get(turn);
      int firstOwn = holder.nodesSoFar++ * whole.coresPerNode();
      for (int end = core + counts[turn]; core < end; core++) {
        holder.cores.add(new Core(firstProcessor + core, firstOwn + core));
      }
    }
  }

  /** The nodes that anybody holds, in rising order. */
  int[] heldNodes() {
    return holdersOfNode.keySet().stream().mapToInt(node -> node).toArray();
  }

  /** The roster of the machine that has only the held nodes. */
  Roster roster(int self) {
    int[] workersOfJvm = new int[jvms.size()];
    for (Holder holder : holders) {
      List<Integer> offers = holder.jvms.stream().map(jvm -> jvms.get(jvm).workers()).toList();
      int[] taken = Roster.takeWorkers(offers, holder.cores.size());
      for (int turn = 0; turn < taken.length; turn++) {
        workersOfJvm[holder.jvms.get(turn)] = taken[turn];
      }
    }
    int[] ends = workersOfJvm.clone();
    Arrays.parallelPrefix(ends, Integer::sum);
    int[] workerOfProcessor = new int[holdersOfNode.size() * whole.coresPerNode()];
    for (Holder holder : holders) {
      int[] workers =
          holder.jvms.stream()
              .flatMapToInt(jvm -> IntStream.range(ends[jvm] - workersOfJvm[jvm], ends[jvm]))
              .toArray();
      List<Core> cores = inCompactOrder(holder, workers.length);
      for (int place = 0; place < cores.size(); place++) {
        int turn = (int) (((place + 1L) * workers.length - 1) / cores.size());
        workerOfProcessor[cores.get(place).processor()] = workers[turn];
      }
    }
    return Roster.of(workersOfJvm, workerOfProcessor, self);
  }

  /** A holder's cores, in an order whose equal runs are compact. */
  private List<Core> inCompactOrder(Holder holder, int runs) {
    if (runs == 1 || holder.nodes.size() == 1) {
      return holder.cores;
    }
    int[] blocks = whole.restrictedTo(holder.nodes.stream().toArray()).compactBlocks(runs);
    return holder.cores.stream()
        .sorted(Comparator.comparingInt(core -> blocks[core.ownProcessor()]))
        .toList();
  }
}
