package dev.chareot.machine;

import dev.chareot.machine.internal.CompactBlocks;
import dev.chareot.machine.internal.file.MachineMetadata;
import dev.chareot.machine.internal.file.MachinePresets;
import dev.chareot.machine.internal.file.MachineSpec;
import dev.chareot.machine.internal.network.NetworkFabric;
import dev.chareot.machine.internal.topology.GridAxis;
import dev.chareot.machine.internal.topology.GridRoutes;
import dev.chareot.machine.internal.topology.NodeRoutes;
import dev.chareot.machine.internal.topology.ScatteredRoutes;
import dev.chareot.machine.internal.topology.TopologyMetrics;
import java.nio.file.Path;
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
  private final MachineMetadata metadata;
  private final @Nullable Path file;
  private final Map<String, String> settings;

  Machine(MachineSpec spec) {
    metadata = spec.metadata();
    file = spec.file();
    settings = spec.settings();
    network =
        spec.costs() == null
            ? null
            : new Network(new NetworkFabric(spec.routes(), spec.coresPerNode(), spec.costs()));
    name = spec.name();
    coresPerNode = spec.coresPerNode();
    routes = spec.routes();
    nodes = routes.nodes();
    grid = routes instanceof GridRoutes filled ? new Grid(filled.dimensions()) : null;
    allocation =
        routes instanceof ScatteredRoutes scattered
            ? new Allocation(new Grid(scattered.whole().dimensions()), scattered.places())
            : null;
  }

  /**
   * Reads a machine such as {@code torus:8x8x8} or {@code myrinet:64}, in any letter case, or the
   * path of a machine file.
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
    return new Machine(MachineSpec.parse(spec, coresPerNode, settings));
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

  /** The machine's name in lower case, such as {@code torus:8x8x8}. */
  public String name() {
    return name;
  }

  /** The file that the machine was read from; empty for a preset. */
  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** The settings that were given to {@link #parse(String, int, Map)} in place of the file's. */
  public Map<String, String> settings() {
    return settings;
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
   * together.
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

  /** Works out the machine's size. For a scattered job that visits every pair of nodes. */
  public MachineFacts facts() {
    TopologyMetrics metrics = routes.metrics();
    return new MachineFacts(
        metadata.description(),
        metrics.diameter(),
        metrics.meanHops(),
        metrics.bisectionLinks(),
        metadata.latency(),
        metadata.bandwidth());
  }

  /** Where the nodes lie, if they are scattered over a larger grid. */
  public Optional<Allocation> allocation() {
    return Optional.ofNullable(allocation);
  }

  /**
   * For each processor, which of {@code parts} compact blocks it is in.
   *
   * <p>Blocks differ in size by at most one processor, or by one node where they are large enough
   * to hold whole nodes only. With more parts than processors, the last blocks are empty.
   *
   * @throws IllegalArgumentException if {@code parts} is not positive
   */
  public int[] compactBlocks(int parts) {
    if (parts < 1) {
      throw new IllegalArgumentException("A machine needs at least 1 block, not " + parts + ".");
    }
    Grid layout = grid != null ? grid : new Grid(List.of(new GridAxis(nodes, GridAxis.Kind.LINE)));
    return CompactBlocks.of(layout, coresPerNode, Math.min(parts, processors()));
  }

  @Override
  public String toString() {
    return name;
  }
}
