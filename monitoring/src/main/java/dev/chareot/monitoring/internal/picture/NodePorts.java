package dev.chareot.monitoring.internal.picture;

import dev.chareot.machine.Grid;
import dev.chareot.machine.LinkLoads;
import dev.chareot.machine.Machine;
import java.util.Arrays;

/** The outgoing ports of a machine's nodes, on which the page draws traffic. */
sealed interface NodePorts {
  static NodePorts of(Machine machine) {
    return machine
        .grid()
        .<NodePorts>map(grid -> new GridPorts(machine, grid))
        .orElse(new SinglePort(machine));
  }

  /** For each node in turn, the bytes out of each of its ports. */
  float[] bytes(ProcessorTraffic traffic, LinkLoads links);

  /** Two ports for each dimension: the positive way, and then the negative. */
  final class GridPorts implements NodePorts {
    private static final int NO_LINK = -1;

    private final Machine machine;
    private final Grid grid;
    private final int portsPerNode;
    private final int[] linkOfPort;

    GridPorts(Machine machine, Grid grid) {
      this.machine = machine;
      this.grid = grid;
      this.portsPerNode = 2 * grid.dimensions();
      this.linkOfPort = new int[grid.nodes() * portsPerNode];
      Arrays.fill(linkOfPort, NO_LINK);
      for (int port = 0; port < linkOfPort.length; port++) {
        connect(port);
      }
    }

    /**
     * Finds a port's link from the route to its neighbour, since the machine's numbering of links
     * is private.
     */
    private void connect(int port) {
      int from = port / portsPerNode * machine.coresPerNode();
      int to = grid.nodeAt(neighbour(port)) * machine.coresPerNode();
      boolean sameAsPositive = port % 2 == 1 && grid.size(dimensionOf(port)) == 2;
      if (machine.hops(from, to) == 1 && !sameAsPositive) {
        machine.route(from, to, link -> linkOfPort[port] = link);
      }
    }

    private int dimensionOf(int port) {
      return port % portsPerNode / 2;
    }

    private int[] place(int port) {
      int[] place = new int[grid.dimensions()];
      Arrays.setAll(place, dimension -> grid.coordinate(port / portsPerNode, dimension));
      return place;
    }

    private int[] neighbour(int port) {
      int[] place = place(port);
      int dimension = dimensionOf(port);
      int way = port % 2 == 0 ? 1 : -1;
      place[dimension] = Math.floorMod(place[dimension] + way, grid.size(dimension));
      return place;
    }

    @Override
    public float[] bytes(ProcessorTraffic traffic, LinkLoads links) {
      return FloatArrays.of(
          linkOfPort.length,
          port -> linkOfPort[port] == NO_LINK ? 0 : links.bytesOn(linkOfPort[port]));
    }
  }

  /** For a machine that is not a grid: one port that carries all that a node sends. */
  record SinglePort(Machine machine) implements NodePorts {
    @Override
    public float[] bytes(ProcessorTraffic traffic, LinkLoads links) {
      double[] sent = new double[machine.nodes()];
      traffic.forEach(
          (from, to, bytes) -> {
            if (machine.nodeOf(from) != machine.nodeOf(to)) {
              sent[machine.nodeOf(from)] += bytes;
            }
          });
      return FloatArrays.of(sent.length, node -> sent[node]);
    }
  }
}
