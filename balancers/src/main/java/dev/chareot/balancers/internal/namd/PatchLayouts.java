package dev.chareot.balancers.internal.namd;

import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.SortOrders;
import dev.chareot.balancers.internal.geometric.ChareCoordinates;
import dev.chareot.balancers.internal.geometric.OrthogonalBisection;
import dev.chareot.machine.Grid;
import dev.chareot.machine.Machine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Proposes layouts of the patches on a machine. A layout gives every patch's processor. */
final class PatchLayouts {
  private final Machine machine;
  private final ChareCoordinates coordinates;
  private final int[] patches;
  private final double[] work;

  private PatchLayouts(
      Machine machine, ChareCoordinates coordinates, int[] patches, double[] work) {
    this.machine = machine;
    this.coordinates = coordinates;
    this.patches = patches;
    this.work = work;
  }

  /**
   * The patch grid stretched over the machine's grid, if they have as many dimensions, and a
   * recursive bisection of both, which suits any machine.
   */
  static List<int[]> of(Problem problem, int[] patches, double[] work) {
    ChareCoordinates coordinates = ChareCoordinates.of(problem.graph());
    PatchLayouts layouts = new PatchLayouts(problem.machine(), coordinates, patches, work);
    List<int[]> all = new ArrayList<>();
    problem.machine().grid().ifPresent(grid -> all.addAll(layouts.stretchedOver(grid)));
    int[] bisected =
        OrthogonalBisection.of(
            Assignment.pinned(problem), patches, coordinates, patch -> work[patch]);
    all.add(Arrays.stream(patches).map(patch -> bisected[patch]).toArray());
    return all;
  }

  private List<int[]> stretchedOver(Grid grid) {
    double[] extents =
        IntStream.range(0, coordinates.dimensions())
            .mapToDouble(axis -> coordinates.extent(axis, Arrays.stream(patches)))
            .toArray();
    int[] axes =
        SortOrders.rising(
            IntStream.range(0, extents.length).filter(a -> extents[a] > 0), a -> extents[a]);
    int[] dimensions =
        SortOrders.rising(
            IntStream.range(0, grid.dimensions()).filter(d -> grid.size(d) > 1), grid::size);
    if (axes.length != dimensions.length) {
      return List.of();
    }
    List<int[]> layouts = new ArrayList<>();
    for (boolean byWork : new boolean[] {false, true}) {
      int[][] nodes = new int[patches.length][grid.dimensions()];
      for (int i = 0; i < axes.length; i++) {
        double[] shares = shares(axes[i], byWork);
        int size = grid.size(dimensions[i]);
        for (int patch = 0; patch < patches.length; patch++) {
          nodes[patch][dimensions[i]] = Math.min(size - 1, (int) (shares[patch] * size));
        }
      }
      int[] layout = dealToCores(Arrays.stream(nodes).mapToInt(grid::nodeAt).toArray());
      if (layouts.stream().noneMatch(other -> Arrays.equals(other, layout))) {
        layouts.add(layout);
      }
    }
    return layouts;
  }

  /**
   * How far along an axis the middle of each patch's plane is, from 0 to 1, by count or by work.
   */
  private double[] shares(int axis, boolean byWork) {
    Map<Double, Double> planes = new TreeMap<>();
    for (int patch : patches) {
      planes.merge(coordinates.along(axis, patch), byWork ? work[patch] : 1, Double::sum);
    }
    double total = 0;
    for (Map.Entry<Double, Double> plane : planes.entrySet()) {
      double weight = plane.getValue();
      plane.setValue(total + weight / 2);
      total += weight;
    }
    double scale = total > 0 ? 1 / total : 0;
    return Arrays.stream(patches)
        .mapToDouble(patch -> scale * planes.getOrDefault(coordinates.along(axis, patch), 0.0))
        .toArray();
  }

  private int[] dealToCores(int[] nodes) {
    int cores = machine.coresPerNode();
    int[] dealt = new int[machine.nodes()];
    return Arrays.stream(nodes).map(node -> node * cores + dealt[node]++ % cores).toArray();
  }
}
