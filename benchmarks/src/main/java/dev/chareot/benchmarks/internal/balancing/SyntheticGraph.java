package dev.chareot.benchmarks.internal.balancing;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The graphs that show what a hub costs a mapper, at any number of vertices. */
enum SyntheticGraph {
  /** One vertex that is joined to all the others. */
  STAR,
  /** An open grid, as nearly square as the number of vertices allows. */
  GRID;

  /** Writes the graph in METIS's format, in which vertices count from 1. */
  void write(int vertices, Path file) throws IOException {
    int width = gridWidth(vertices);
    List<int[]> lists =
        IntStream.range(0, vertices)
            .mapToObj(
                vertex ->
                    this == STAR
                        ? starNeighbours(vertex, vertices)
                        : gridNeighbours(vertex, vertices, width))
            .toList();
    long edges = lists.stream().mapToLong(list -> list.length).sum() / 2;
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(vertices + " " + edges + "\n");
      for (int[] list : lists) {
        out.write(
            IntStream.of(list)
                .mapToObj(other -> Integer.toString(other + 1))
                .collect(Collectors.joining(" ", "", "\n")));
      }
    }
  }

  private static int gridWidth(int vertices) {
    int width = (int) Math.sqrt(vertices);
    while (vertices % width != 0) {
      width--;
    }
    return width;
  }

  private static int[] starNeighbours(int vertex, int vertices) {
    return vertex == 0 ? IntStream.range(1, vertices).toArray() : new int[] {0};
  }

  private static int[] gridNeighbours(int vertex, int vertices, int width) {
    IntStream inRow =
        IntStream.of(vertex - 1, vertex + 1).filter(other -> other / width == vertex / width);
    return IntStream.concat(inRow, IntStream.of(vertex - width, vertex + width))
        .filter(other -> other >= 0 && other < vertices)
        .sorted()
        .toArray();
  }
}
