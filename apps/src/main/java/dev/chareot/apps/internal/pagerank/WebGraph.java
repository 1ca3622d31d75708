package dev.chareot.apps.internal.pagerank;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Links between pages numbered from 0: link k goes from {@code from[k]} to {@code to[k]}. */
record WebGraph(int pages, int[] from, int[] to, double[] weights) {
  // The peak memory for a page and for a link, which is reached while the graph is being
  // partitioned.
  private static final double PAGE_BYTES = 40;
  private static final double LINK_BYTES = 48;

  /** Whether a graph of this size fits the heap and Java's arrays. */
  static boolean fits(double pages, double links) {
    return Math.max(pages, links) < Integer.MAX_VALUE / 2.0
        && pages * PAGE_BYTES + links * LINK_BYTES <= Runtime.getRuntime().maxMemory();
  }

  int links() {
    return from.length;
  }

  /** Collects links one by one. */
  static final class Builder {
    private final IntStream.Builder sources = IntStream.builder();
    private final IntStream.Builder targets = IntStream.builder();
    private final DoubleStream.Builder strengths = DoubleStream.builder();

    void link(int source, int target, double weight) {
      sources.add(source);
      targets.add(target);
      strengths.add(weight);
    }

    WebGraph build(int pages) {
      return new WebGraph(
          pages, sources.build().toArray(), targets.build().toArray(), strengths.build().toArray());
    }
  }
}
