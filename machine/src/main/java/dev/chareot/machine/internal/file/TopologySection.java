package dev.chareot.machine.internal.file;

import dev.chareot.machine.internal.hosts.NodeHosts;
import dev.chareot.machine.internal.topology.GridAxis;
import dev.chareot.machine.internal.topology.GridRoutes;
import dev.chareot.machine.internal.topology.NodeRoutes;
import dev.chareot.machine.internal.topology.SubsetRoutes;
import dev.chareot.machine.internal.topology.TreeRoutes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** Builds routes from the {@code topology} section of a machine file. */
final class TopologySection {
  static final String SIZE = "topology.size";
  static final String HOSTS = "topology.hosts";

  private static final String WRAP = "topology.wrap";
  private static final String WRAP_UNIT = "topology.wrap-unit";
  private static final String WHOLE = "topology.whole";
  private static final String NODES = "topology.nodes";
  private static final int MAX_DIMENSIONS = 20;
  private static final int MAX_SCATTERED_NODES = 32_768;

  private static final List<String> KINDS =
      List.of(
          "torus",
          "mesh",
          "rings",
          "switch",
          "clos",
          "fat-tree",
          DragonflySection.KIND,
          ClusterSection.KIND);

  private final MachineFile file;
  private final String topology;

  TopologySection(MachineFile file) {
    this.file = file;
    topology = file.word("topology.kind", KINDS);
  }

  boolean isCluster() {
    return topology.equals(ClusterSection.KIND);
  }

  /** The size that the file gives, which the machine's name may override. */
  Optional<TopologySize> defaultSize() {
    Optional<TopologySize> size = size(SIZE);
    if (file.has(NODES)) {
      return Optional.of(new TopologySize(List.of(file.list(NODES).size())));
    }
    if (file.hasOwn(SIZE)) {
      return size;
    }
    if (file.has(HOSTS)) {
      return Optional.of(new TopologySize(List.of(file.hosts(HOSTS).size())));
    }
    return topology.equals(DragonflySection.KIND)
        ? new DragonflySection(file).fullSize().or(() -> size)
        : size;
  }

  NodeLayout layout(TopologySize size, int coresPerNode) {
    NodeRoutes routes = routes(size);
    return new NodeLayout(routes, coresPerNode, file.has(HOSTS) ? hosts(routes) : NodeHosts.NONE);
  }

  /** Hosts are given in the order of the nodes or, if the file lists those, of its list. */
  private NodeHosts hosts(NodeRoutes routes) {
    List<String> names = file.hosts(HOSTS);
    if (names.size() != routes.nodes()) {
      throw file.fault(
          HOSTS,
          "needs a host for each of the %d nodes, but names %d"
              .formatted(routes.nodes(), names.size()));
    }
    if (!file.has(NODES)) {
      return new NodeHosts(names);
    }
    if (!file.has(WHOLE)) {
      throw file.fault(NODES, "needs " + WHOLE);
    }
    int[] listed = listed(size(WHOLE).orElseThrow().nodes(), routes.nodes());
    Map<Integer, String> hostOfPlace = new HashMap<>();
    for (int at = 0; at < listed.length; at++) {
      hostOfPlace.put(listed[at], names.get(at));
    }
    IntStream places =
        routes instanceof SubsetRoutes job
            ? Arrays.stream(job.places())
            : Arrays.stream(listed).sorted();
    return new NodeHosts(places.mapToObj(place -> hostOfPlace.getOrDefault(place, "")).toList());
  }

  private NodeRoutes routes(TopologySize size) {
    return switch (topology) {
      case "torus" -> grid(size, GridAxis.Kind.RING);
      case "mesh" -> grid(size, GridAxis.Kind.LINE);
      case "rings" -> grid(size, GridAxis.Kind.ONE_WAY_RING);
      case "switch" -> TreeRoutes.oneSwitch(size.nodes());
      case DragonflySection.KIND -> new DragonflySection(file).routes(size.nodes());
      default -> tree(size.nodes());
    };
  }

  private NodeRoutes tree(int nodes) {
    int radix = file.whole("topology.radix", 4, TopologySize.MAX_PROCESSORS, 16);
    return new TreeRoutes(nodes, radix, file.whole("topology.up-ports", 1, radix / 2, radix / 2));
  }

  private NodeRoutes grid(TopologySize size, GridAxis.Kind kind) {
    int dimensions = file.whole("topology.dimensions", 1, MAX_DIMENSIONS, 1);
    int seed = file.whole("topology.seed", 0, Integer.MAX_VALUE, 1);
    Optional<TopologySize> whole = size(WHOLE);
    if (whole.isPresent() && size.isCount()) {
      return scattered(box(whole.get(), kind), size.nodes(), seed);
    }
    if (file.has(NODES)) {
      throw file.fault(NODES, "needs " + WHOLE + ", and a machine named without a shape");
    }
    return box(size.isCount() ? shapeOf(size.nodes(), dimensions) : size, kind);
  }

  private TopologySize shapeOf(int nodes, int dimensions) {
    TopologySize start =
        size(WRAP_UNIT)
            .filter(unit -> nodes % unit.nodes() == 0)
            .orElse(new TopologySize(Collections.nCopies(dimensions, 1)));
    return start.times(nodes / start.nodes());
  }

  private GridRoutes box(TopologySize shape, GridAxis.Kind kind) {
    List<GridAxis> axes = new ArrayList<>();
    for (int dimension = 0; dimension < shape.sides().size(); dimension++) {
      boolean open = kind == GridAxis.Kind.RING && !wraps(shape, dimension);
      axes.add(new GridAxis(shape.sides().get(dimension), open ? GridAxis.Kind.LINE : kind));
    }
    return new GridRoutes(axes);
  }

  private boolean wraps(TopologySize shape, int dimension) {
    boolean inUnits = size(WRAP_UNIT).map(shape::isMultipleOf).orElse(true);
    List<Integer> whole = size(WHOLE).orElse(shape).sides();
    boolean spans =
        dimension < whole.size() && shape.sides().get(dimension) >= whole.get(dimension);
    return wrapAllowed(shape, dimension) && inUnits && spans;
  }

  private boolean wrapAllowed(TopologySize shape, int dimension) {
    if (!file.has(WRAP)) {
      return true;
    }
    List<String> flags = file.list(WRAP);
    if (flags.size() != shape.sides().size() || !List.of("true", "false").containsAll(flags)) {
      throw file.fault(WRAP, "needs a true or a false for each dimension of " + shape);
    }
    return Boolean.parseBoolean(flags.get(dimension));
  }

  private NodeRoutes scattered(GridRoutes whole, int nodes, int seed) {
    int most = Math.min(whole.nodes(), MAX_SCATTERED_NODES);
    if (nodes < 1 || nodes > most) {
      throw file.fault(
          WHOLE, "holds a scattered job of 1 to %d nodes, not %d".formatted(most, nodes));
    }
    int[] places =
        file.has(NODES)
            ? listed(whole.nodes(), nodes)
            : new Random(seed).ints(0, whole.nodes()).distinct().limit(nodes).toArray();
    return nodes == whole.nodes() ? whole : SubsetRoutes.scattered(whole, places);
  }

  private int[] listed(int wholeNodes, int nodes) {
    int[] places =
        file.list(NODES).stream().mapToInt(n -> file.whole(NODES, n, 0, wholeNodes - 1)).toArray();
    if (places.length != nodes || Arrays.stream(places).distinct().count() != nodes) {
      throw file.fault(NODES, "must list " + nodes + " different nodes");
    }
    return places;
  }

  private Optional<TopologySize> size(String key) {
    return file.text(key).map(text -> TopologySize.parse(text, fault -> file.fault(key, fault)));
  }
}
