package dev.chareot.runtime.internal.layout;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.NodeSet;
import dev.chareot.runtime.internal.model.RunConfiguration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Works out which nodes each JVM of one run claims, and refuses claims that cannot be met. Any
 * thread may use it.
 *
 * <p>A JVM claims the nodes that the user gave it or, failing that, a share of those that the
 * machine puts on its host. JVMs with neither stand in for the nodes that nobody has claimed.
 * Claims that can be met together still can when a JVM goes, so only a newcomer is ever refused.
 */
public final class NodeClaims {
  private static final int MOST_RIVALS_NAMED = 3;

  private final Machine machine;
  private final boolean machineNamed;

  /** The nodes that were claimed in any attempt so far. Nobody stands in for these. */
  private final BitSet everClaimed = new BitSet();

  public NodeClaims(RunConfiguration settings) {
    this.machine = settings.machine();
    this.machineNamed = settings.machineNamed();
  }

  /** Whether JVMs must say what their hosts are called. */
  public boolean needsHostNames() {
    return machine.host(0).isPresent();
  }

  /**
   * Returns the claim of each JVM, which is empty if it has none.
   *
   * @param jvms the leader first, and the others as they joined
   * @throws BadInputException if the claims cannot all be met
   */
  public synchronized List<NodeSet> resolve(List<JvmOffer> jvms) {
    jvms.forEach(this::requireNodesExist);
    List<NodeSet> claims = new ArrayList<>(jvms.stream().map(JvmOffer::nodes).toList());
    if (hostsCount(jvms.get(0))) {
      addHostsNodes(jvms, claims);
    }
    requireCores(jvms, claims);
    requireRoomForOthers(jvms, claims);
    return claims;
  }

  /** Says so if the user has given a JVM a node that the machine puts on another host. */
  public Optional<String> misgiving(JvmOffer leader, JvmOffer jvm) {
    NodeSet own = nodesOfHost(jvm);
    if (own.isEmpty() || !hostsCount(leader)) {
      return Optional.empty();
    }
    Optional<String> host = machine.host(own.stream().findFirst().orElseThrow());
    return jvm.nodes().stream()
        .filter(node -> !machine.host(node).equals(host))
        .mapToObj(
            node ->
                "%s is on %s, but --node gives it node %d, which %s puts on %s"
                    .formatted(
                        jvm.describe(),
                        host.orElseThrow(),
                        node,
                        machine,
                        machine.host(node).orElseThrow()))
        .findFirst();
  }

  /** The nodes that JVMs without a claim stand in for. */
  synchronized NodeSet unclaimed(List<NodeSet> claims) {
    BitSet free = new BitSet();
    free.set(0, machine.nodes());
    free.andNot(everClaimed);
    claims.forEach(claim -> claim.stream().forEach(free::clear));
    return NodeSet.of(free.stream().toArray());
  }

  /** Notes the claims with which an attempt begins. */
  synchronized void noteHeld(List<NodeSet> claims) {
    claims.forEach(claim -> claim.stream().forEach(everClaimed::set));
  }

  private void requireNodesExist(JvmOffer jvm) {
    int last = jvm.nodes().stream().max().orElse(-1);
    if (last >= 0 && !machineNamed) {
      throw new BadInputException(
          "--node %s needs a machine, but the run has no --machine".formatted(jvm.nodes()));
    }
    if (last >= machine.nodes()) {
      throw new BadInputException(
          "--node: %s has no node %d; its last is %d"
              .formatted(machine, last, machine.nodes() - 1));
    }
  }

  /** A cluster on loopback that is not on one of the machine's hosts only models the machine. */
  private boolean hostsCount(JvmOffer leader) {
    return !leader.hostNames().isEmpty()
        && (!leader.host().equals(JvmOffer.LOCAL_HOST) || !nodesOfHost(leader).isEmpty());
  }

  private NodeSet nodesOfHost(JvmOffer jvm) {
    return jvm.hostNames().stream()
        .map(name -> NodeSet.of(machine.nodesOf(name).stream().mapToInt(node -> node).toArray()))
        .filter(nodes -> !nodes.isEmpty())
        .findFirst()
        .orElse(NodeSet.of());
  }

  /** Shares out each host's nodes, but for those that are full, among its JVMs that have none. */
  private void addHostsNodes(List<JvmOffer> jvms, List<NodeSet> claims) {
    Map<NodeSet, List<Integer>> jvmsOfHost = new LinkedHashMap<>();
    for (int jvm = 0; jvm < jvms.size(); jvm++) {
      if (claims.get(jvm).isEmpty()) {
        jvmsOfHost.computeIfAbsent(requireHost(jvms.get(jvm)), host -> new ArrayList<>()).add(jvm);
      }
    }
    int[] holders = countHolders(claims);
    jvmsOfHost.forEach(
        (nodes, sharers) -> {
          NodeSet open =
              NodeSet.of(
                  nodes.stream().filter(node -> holders[node] < machine.coresPerNode()).toArray());
          for (int turn = 0; turn < sharers.size(); turn++) {
            NodeSet share =
                sharers.size() <= open.size()
                    ? open.share(turn, sharers.size())
                    : leastHeld(nodes, holders);
            share.stream().forEach(node -> holders[node]++);
            claims.set(sharers.get(turn), share);
          }
        });
  }

  private static NodeSet leastHeld(NodeSet nodes, int[] holders) {
    return NodeSet.of(
        nodes.stream().boxed().min(Comparator.comparingInt(node -> holders[node])).orElseThrow());
  }

  private NodeSet requireHost(JvmOffer jvm) {
    NodeSet nodes = nodesOfHost(jvm);
    if (nodes.isEmpty()) {
      throw new BadInputException(
          "%s has no host named %s; add it there, or give --node"
              .formatted(machine, String.join(" or ", jvm.hostNames())));
    }
    return nodes;
  }

  private int[] countHolders(List<NodeSet> claims) {
    int[] holders = new int[machine.nodes()];
    claims.forEach(claim -> claim.stream().forEach(node -> holders[node]++));
    return holders;
  }

  private void requireCores(List<JvmOffer> jvms, List<NodeSet> claims) {
    int[] holders = countHolders(claims);
    for (int node = 0; node < holders.length; node++) {
      if (holders[node] > machine.coresPerNode()) {
        throw crowded(node, jvms, claims);
      }
    }
  }

  private BadInputException crowded(int node, List<JvmOffer> jvms, List<NodeSet> claims) {
    List<String> rivals =
        IntStream.range(0, jvms.size())
            .filter(jvm -> claims.get(jvm).stream().anyMatch(claimed -> claimed == node))
            .mapToObj(jvm -> jvms.get(jvm).describe())
            .toList();
    return new BadInputException(
        "node %d%s has %s, too few for %d JVMs (%s%s); give another --node, or more --cores-per-node"
            .formatted(
                node,
                machine.host(node).map(host -> " on " + host).orElse(""),
                machine.coresPerNode() == 1 ? "1 core" : machine.coresPerNode() + " cores",
                rivals.size(),
                rivals.stream().limit(MOST_RIVALS_NAMED).collect(Collectors.joining(", ")),
                rivals.size() > MOST_RIVALS_NAMED ? ", and others" : ""));
  }

  /** While nobody claims a node, JVMs beyond the machine's processors just wait as spares. */
  private void requireRoomForOthers(List<JvmOffer> jvms, List<NodeSet> claims) {
    List<JvmOffer> others =
        IntStream.range(0, jvms.size())
            .filter(jvm -> claims.get(jvm).isEmpty())
            .mapToObj(jvms::get)
            .toList();
    int free = unclaimed(claims).size();
    if (free < machine.nodes() && others.size() > free * machine.coresPerNode()) {
      throw new BadInputException(
          "no unclaimed node of %s is left for %s, which has no --node"
              .formatted(machine, others.get(others.size() - 1).describe()));
    }
  }
}
