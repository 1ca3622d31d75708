package dev.chareot.runtime;

import dev.chareot.balancers.LoadGraph;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Who sends to whom in a step, for tests of balancing.
 *
 * @param shape that of the array of chares
 * @param targets the receivers of each chare
 */
public record Traffic(Shape shape, int[][] targets) {
  /** A stencil that reaches one chare each way along each axis. */
  public static Traffic stencil(boolean periodic, int... extents) {
    Shape shape = Shape.of(extents);
    int[][] targets = new int[shape.size()][];
    Arrays.setAll(targets, chare -> neighbours(shape, chare, periodic));
    return new Traffic(shape, targets);
  }

  private static int[] neighbours(Shape shape, int chare, boolean periodic) {
    IntStream.Builder found = IntStream.builder();
    for (int axis = 0; axis < shape.dimensions(); axis++) {
      for (int way : new int[] {-1, 1}) {
        int[] place = shape.coordinatesOf(chare);
        int moved = place[axis] + way;
        place[axis] = Math.floorMod(moved, shape.extent(axis));
        if (periodic || moved == place[axis]) {
          found.add(shape.indexOf(place));
        }
      }
    }
    return found.build().toArray();
  }

  /**
   * An unstructured mesh: random points in a cube, each of which sends to its six nearest. They are
   * numbered cell by cell, row by row, so a block placement gives each processor a thin slice.
   */
  public static Traffic mesh(int chares, int dimensions, long seed) {
    int[] extents = new int[dimensions];
    Arrays.fill(extents, (int) Math.pow(chares / 4.0, 1.0 / dimensions));
    Shape cells = Shape.of(extents);
    SplittableRandom random = new SplittableRandom(seed);
    int[] cellOf = random.ints(chares, 0, cells.size()).sorted().toArray();
    double[][] points = new double[chares][];
    int[] starts = new int[cells.size() + 1];
    for (int chare = 0; chare < chares; chare++) {
      points[chare] =
          Arrays.stream(cells.coordinatesOf(cellOf[chare]))
              .mapToDouble(c -> c + random.nextDouble())
              .toArray();
      starts[cellOf[chare] + 1]++;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    int[][] targets = new int[chares][];
    Arrays.setAll(
        targets, chare -> nearest(chare, points, cellsAround(cells, cellOf[chare]), starts));
    return new Traffic(Shape.of(chares), targets);
  }

  private static int[] cellsAround(Shape cells, int cell) {
    int[] around = {cell};
    int[] place = cells.coordinatesOf(cell);
    for (int axis = 0, stride = 1; axis < place.length; stride *= cells.extent(axis++)) {
      int first = place[axis] > 0 ? -1 : 0;
      int last = place[axis] < cells.extent(axis) - 1 ? 1 : 0;
      int step = stride;
      around =
          Arrays.stream(around)
              .flatMap(near -> IntStream.rangeClosed(first, last).map(way -> near + way * step))
              .toArray();
    }
    return around;
  }

  private static int[] nearest(int chare, double[][] points, int[] cells, int[] starts) {
    LongStream.Builder byDistance = LongStream.builder();
    for (int cell : cells) {
      for (int other = starts[cell]; other < starts[cell + 1]; other++) {
        double squared = 0;
        for (int axis = 0; axis < points[chare].length; axis++) {
          squared += Math.pow(points[chare][axis] - points[other][axis], 2);
        }
        byDistance.add((long) Float.floatToIntBits((float) squared) << Integer.SIZE | other);
      }
    }
    return byDistance.build().sorted().skip(1).limit(6).mapToInt(entry -> (int) entry).toArray();
  }

  /**
   * Each chare sends to three earlier ones, chosen by how many they hear from, which makes hubs.
   */
  public static Traffic powerLaw(int chares, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int[][] targets = new int[chares][];
    targets[0] = new int[3];
    for (int chare = 1; chare < chares; chare++) {
      targets[chare] = new int[3];
      for (int edge = 0; edge < 3; edge++) {
        int earlier = random.nextInt(chare);
        targets[chare][edge] = random.nextBoolean() ? earlier : targets[earlier][random.nextInt(3)];
      }
    }
    return new Traffic(Shape.of(chares), targets);
  }

  /** Every other chare sends to the first. */
  public static Traffic star(int chares) {
    int[][] targets = new int[chares][1];
    targets[0] = new int[0];
    return new Traffic(Shape.of(chares), targets);
  }

  /** The graph, with the same bytes on every edge. */
  public LoadGraph graph(IntToDoubleFunction load, double bytes) {
    LoadGraph.Builder graph = LoadGraph.builder(targets.length);
    for (int chare = 0; chare < targets.length; chare++) {
      graph.load(chare, load.applyAsDouble(chare)).identity(chare, "Talker", chare);
      for (int target : targets[chare]) {
        graph.edge(chare, target, bytes, 1);
      }
    }
    return graph.build();
  }
}
