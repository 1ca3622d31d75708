package dev.chareot.apps.internal.stencil;

import dev.chareot.runtime.Shape;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The stencil as its definition reads: one loop over the whole grid. */
final class SerialStencil {
  private final Shape grid;
  private final List<int[]> offsets;

  /** A stencil of the points that differ from the centre along at most so many axes. */
  SerialStencil(Shape grid, int axes) {
    Shape cube = Shape.of(IntStream.generate(() -> 3).limit(grid.dimensions()).toArray());
    this.grid = grid;
    this.offsets =
        IntStream.range(0, cube.size())
            .mapToObj(index -> IntStream.of(cube.coordinatesOf(index)).map(c -> c - 1).toArray())
            .filter(offset -> IntStream.of(offset).map(Math::abs).sum() <= axes)
            .toList();
  }

  int points() {
    return offsets.size();
  }

  double overlap(int steps) {
    double[] first =
        LongStream.range(0, grid.size()).mapToDouble(g -> (g * 7919 % 1009) / 1009.0).toArray();
    double[] last = Stream.iterate(first, this::step).skip(steps).findFirst().orElseThrow();
    return IntStream.range(0, grid.size()).mapToDouble(g -> first[g] * last[g]).sum();
  }

  private double[] step(double[] field) {
    return IntStream.range(0, grid.size())
        .mapToDouble(
            g ->
                offsets.stream().mapToDouble(offset -> field[grid.neighbour(g, offset)]).sum()
                    / points())
        .toArray();
  }
}
