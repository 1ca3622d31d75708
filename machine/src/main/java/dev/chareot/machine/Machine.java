package dev.chareot.machine;

import dev.chareot.machine.internal.CompactBlocks;
import dev.chareot.machine.internal.file.MachineMetadata;
import dev.chareot.machine.internal.file.MachinePresets;
import dev.chareot.machine.internal.file.MachineSpec;
import dev.chareot.machine.internal.file.NodeLayout;
import dev.chareot.machine.internal.hosts.NodeHosts;
import dev.chareot.machine.internal.network.NetworkFabric;
import dev.chareot.machine.internal.topology.ClusterRoutes;
import dev.chareot.machine.internal.topology.GridRoutes;
import dev.chareot.machine.internal.topology.NodeRoutes;
import dev.chareot.machine.internal.topology.SubsetRoutes;
import dev.chareot.machine.internal.topology.TopologyMetrics;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A modelled machine: nodes joined by directed links, with the same number of cores on each node.
 *
 * <p>Every core is a processor, numbered {@code node * coresPerNode + core}. A method that is given
 * a processor that the machine lacks throws {@link IndexOutOfBoundsException}.
 */
public final class Machine {
  private final String name;
  private final int coresPerNode;
  private final NodeRoutes routes;
  private final int nodes;
  private final @Nullable Grid grid;
  private final @Nullable Allocation allocation;
  private final @Nullable Network network;
  private final NodeHosts hosts;
  private final MachineSpec spec;
  private final @Nullable Restriction restriction;

  /** The machine that this is part of, and each node's number there. */
  private static final class Restriction {
    final Machine whole;
    final int[] nodes;

    Restriction(Machine whole, int[] nodes) {
      this.whole = whole;
      this.nodes = nodes;
    }
  }

  Machine(MachineSpec spec) {
    this(spec, spec.name(), spec.layout(), null);
  }

  private Machine(
      MachineSpec spec, String name, NodeLayout layout, @Nullable Restriction restriction) {
    this.spec = spec;
    this.name = name;
    this.restriction = restriction;
    coresPerNode = layout.coresPerNode();
    routes = layout.routes();
    hosts = layout.hosts();
    nodes = routes.nodes();
    network =
        spec.costs() == null
            ? null
            : new Network(new NetworkFabric(routes, coresPerNode, spec.costs()));
    grid = routes instanceof GridRoutes filled ? new Grid(filled.dimensions()) : null;
    allocation =
        routes instanceof SubsetRoutes subset && subset.whole() instanceof GridRoutes whole
            ? new Allocation(new Grid(whole.dimensions()), subset.places())
            : null;
  }

  /**
   * Reads a machine such as {@code torus:8x8x8} or {@code myrinet:64}, in any letter case, or the
   * path of a machine file, which may be Slurm's {@code topology.conf}.
   *
   * @throws IllegalArgumentException with a sentence fit to show a user, if the text names no
   *     machine or the machine would have no processors or more than 1,048,576
   */
  public static Machine parse(String spec, int coresPerNode) {
    return parse(spec, coresPerNode, Map.of());
  }

  /**
   * Reads a machine as {@link #parse(String, int)} does, with some of its file's settings replaced,
   * such as {@code processor.speed} by {@code 0.1} or {@code links.bandwidth} by {@code 2 GB/s}.
   */
  public static Machine parse(String spec, int coresPerNode, Map<String, String> settings) {
    return parse(spec, coresPerNode, settings, Map.of());
  }

  /**
   * Reads a machine as {@link #parse(String, int, Map)} does, but within a Slurm job a {@code
   * topology.conf} gives only the job's hosts. They become the setting {@code topology.job}, unless
   * that is given. Any other machine is the same in every environment.
   *
   * @param environment such as {@link System#getenv()}; a job has {@code SLURM_JOB_NODELIST}
   */
  public static Machine parse(
      String spec,
      int coresPerNode,
      Map<String, String> settings,
      Map<String, String> environment) {
    return new Machine(MachineSpec.parse(spec, coresPerNode, settings, environment));
  }

  /** The names of the machine files that come with Chareot. */
  public static List<String> presets() {
    return MachinePresets.NAMES;
  }

  /**
   * The text of one of the {@link #presets}, with the source of each figure.
   *
   * @throws IllegalArgumentException if there is no such preset
   */
  public static String presetFile(String name) {
    if (!presets().contains(name)) {
      throw new IllegalArgumentException("There is no preset '" + name + "'.");
    }
    return MachinePresets.text(name);
  }

  /**
   * One node with the given number of cores, named {@code local}.
   *
   * @throws IllegalArgumentException unless there are from 1 to 1,048,576 processors
   */
  public static Machine local(int processors) {
    return new Machine(MachineSpec.local(processors));
  }

  /**
   * The real machine of a run. Processor {@code p} is worker {@code p}, numbered through the JVMs
   * in order. Workers of one JVM are 0 hops apart, JVMs of one host 2, and hosts 4.
   *
   * <p>If all JVMs have equally many workers, a node is a JVM. Otherwise a node has the greatest
   * common divisor of their counts, and a JVM is several nodes with no hops between them.
   *
   * @throws IllegalArgumentException if a link that messages would take has no figures, or there
   *     are more than 1,048,576 workers
   */
  public static Machine cluster(MeasuredCluster cluster) {
    return new Machine(MachineSpec.cluster(cluster));
  }

  /**
   * The same machine with only some nodes, which are sorted and numbered from 0. Routes, links and
   * costs are those of the whole machine. All nodes give this machine itself; fewer have no {@link
   * #grid}, but an {@link #allocation} if the whole machine has either.
   *
   * @throws IllegalArgumentException if no node is given, or one twice
   * @throws IndexOutOfBoundsException if the machine lacks one of the nodes
   */
  public Machine restrictedTo(int... nodes) {
    int[] kept = Arrays.stream(nodes).map(this::wholeNode).sorted().distinct().toArray();
    if (kept.length == 0 || kept.length < nodes.length) {
      throw new IllegalArgumentException("A machine needs at least 1 node, and none twice.");
    }
    if (kept.length == this.nodes) {
      return this;
    }
    return new Machine(
        spec,
        "%s (%s of %s nodes)".formatted(spec.name(), kept.length, whole().nodes),
        spec.layout().restrictedTo(kept),
        new Restriction(whole(), kept));
  }

  /** The machine that this is {@linkplain #restrictedTo restricted} from, or else this one. */
  public Machine whole() {
    return restriction == null ? this : restriction.whole;
  }

  /** A node's number in the {@link #whole} machine. */
  public int wholeNode(int node) {
    Objects.checkIndex(node, nodes);
    return restriction == null ? node : restriction.nodes[node];
  }

  /**
   * The same machine with further {@link #settings}, which take the place of earlier ones.
   *
   * @throws IllegalArgumentException with a sentence fit to show a user, if a setting is refused
   */
  public Machine withSettings(Map<String, String> settings) {
    if (settings.isEmpty()) {
      return this;
    }
    Machine changed = new Machine(spec.with(settings));
    if (restriction == null) {
      return changed;
    }
    if (changed.nodes != whole().nodes) {
      throw new IllegalArgumentException("No setting may change the nodes of " + name + ".");
    }
    return changed.restrictedTo(restriction.nodes);
  }

  /** The name or address of a node's host, if the machine names its hosts. */
  public Optional<String> host(int node) {
    return hosts.host(Objects.checkIndex(node, nodes));
  }

  /**
   * The nodes of a host, in ascending order; empty if it has none. Letter case is ignored, and a
   * short name matches a fully qualified one. Two addresses match only if they are equal, and no
   * name is looked up.
   */
  public List<Integer> nodesOf(String host) {
    return hosts.nodesOf(host);
  }

  /** The hosts of the machine's Slurm job, in the job's order; empty if it has no job. */
  public List<String> jobHosts() {
    return List.copyOf(spec.layout().jobHosts());
  }

  /** Sentences that tell a user where the machine is not simply that of its file. */
  public List<String> notes() {
    return spec.layout().notes();
  }

  /** Whether this is what a run really had: a {@link #local} machine or a {@link #cluster}. */
  public boolean isReal() {
    return network == null || spec.layout().routes() instanceof ClusterRoutes;
  }

  /**
   * The machine's name, such as {@code torus:8x8x8}, {@code torus:8 (5 of 8 nodes)} or {@code 4
   * JVMs on 2 hosts}.
   */
  public String name() {
    return name;
  }

  /** The file that the machine was read from; empty for a preset. */
  public Optional<Path> file() {
    return Optional.ofNullable(spec.source().file());
  }

  /**
   * The text of the {@link #file} when it was read, or of a file that describes a {@link #cluster};
   * empty for a preset. With the {@link #size} and the {@link #settings}, it gives the {@link
   * #whole} machine again.
   */
  public Optional<String> fileText() {
    return Optional.ofNullable(spec.source().text());
  }

  /** The size after the colon in the machine's name, such as {@code 8x8x8}, if it has one. */
  public Optional<String> size() {
    return spec.suffix().isEmpty() ? Optional.empty() : Optional.of(spec.suffix().substring(1));
  }

  /** The settings that were given to {@link #parse(String, int, Map)} in place of the file's. */
  public Map<String, String> settings() {
    return spec.settings();
  }

  /** What another JVM needs to build this machine. */
  public MachineRecipe recipe() {
    return new MachineRecipe(
        spec.source().name(),
        spec.source().text(),
        spec.suffix(),
        coresPerNode,
        spec.settings(),
        restriction == null ? List.of() : Arrays.stream(restriction.nodes).boxed().toList());
  }

  /** The number of processors on all nodes together. */
  public int processors() {
    return nodes() * coresPerNode;
  }

  /** The number of nodes. */
  public int nodes() {
    return nodes;
  }

  /** The number of processors on each node. */
  public int coresPerNode() {
    return coresPerNode;
  }

  /** The node that holds a processor. */
  public int nodeOf(int processor) {
    return Objects.checkIndex(processor, processors()) / coresPerNode;
  }

  /**
   * The number of links on the route from one processor to another; 0 within a node. On one-way
   * rings the way back has another length.
   */
  public int hops(int processorA, int processorB) {
    return routes.hops(nodeOf(processorA), nodeOf(processorB));
  }

  /** One more than the highest link number. Some numbers may belong to no link. */
  public int links() {
    return routes.links();
  }

  /**
   * Visits the directed links from one processor to another, in the order that a message crosses
   * them. On a grid the route is dimension-ordered and takes the shorter way round; a tie goes the
   * positive way.
   */
  public void route(int fromProcessor, int toProcessor, IntConsumer link) {
    routes.route(nodeOf(fromProcessor), nodeOf(toProcessor), link);
  }

  /**
   * The nodes' layout, if they fill a grid. Where they do not, runs of consecutive nodes are close
   * together, except in a {@link #cluster} whose hosts' JVMs are not adjacent.
   */
  public Optional<Grid> grid() {
    return Optional.ofNullable(grid);
  }

  /** Names a link for people, such as {@code (1, 2) to (1, 3)} or {@code down to node 7}. */
  public String describeLink(int link) {
    return routes.describe(Objects.checkIndex(link, links()));
  }

  /** What messages cost. Every machine has a network but a {@link #local} one. */
  public Optional<Network> network() {
    return Optional.ofNullable(network);
  }

  /**
   * Works out the machine's size. For a scattered or restricted machine that visits every pair of
   * nodes.
   */
  public MachineFacts facts() {
    MachineMetadata metadata = spec.metadata();
    TopologyMetrics metrics = routes.metrics();
    return new MachineFacts(
        metadata.description(),
        metrics.diameter(),
        metrics.meanHops(),
        metrics.bisectionLinks(),
        metadata.latency(),
        metadata.bandwidth());
  }

  /**
   * For each number of hops from 0, a count of nodes that no node has more than within that many
   * hops, itself included. The last count is that of all nodes. On a grid, a restricted machine or
   * a cluster, this visits every pair of nodes.
   */
  public int[] mostNodesWithin() {
    return routes.mostNodesWithin();
  }

  /** Where the nodes lie, if they are scattered over a larger grid. */
  public Optional<Allocation> allocation() {
    return Optional.ofNullable(allocation);
  }

  /**
   * For each processor, which of {@code parts} compact blocks it is in.
   *
   * <p>Blocks differ in size by at most one processor, or by one node where they are large enough
   * to hold whole nodes only. With more parts than processors, the last blocks are empty. A {@link
   * #cluster} is cut host by host, so its blocks need not follow the order of its workers.
   *
   * @throws IllegalArgumentException if {@code parts} is not positive
   */
  public int[] compactBlocks(int parts) {
    if (parts < 1) {
      throw new IllegalArgumentException("A machine needs at least 1 block, not " + parts + ".");
    }
    int blocks = Math.min(parts, processors());
    Machine whole = whole();
    return whole.grid == null
        ? CompactBlocks.of(nodes, 1, (node, line) -> routes.position(node), coresPerNode, blocks)
        : blocksOn(whole.grid, blocks);
  }

  private int[] blocksOn(Grid layout, int blocks) {
    return CompactBlocks.of(
        nodes,
        layout.dimensions(),
        (node, dimension) -> layout.coordinate(wholeNode(node), dimension),
        coresPerNode,
        blocks);
  }

  @Override
  public String toString() {
    return name;
  }
}
