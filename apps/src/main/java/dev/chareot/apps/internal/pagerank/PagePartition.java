package dev.chareot.apps.internal.pagerank;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cuts a graph into equal parts of consecutive pages, and groups each part's links by the part that
 * they lead to.
 */
final class PagePartition {
  private final WebGraph graph;
  private final PageLayout layout;
  private final double[] outWeights;
  private final List<List<LinkBlock>> blocks;

  /**
   * The links that leave one part.
   *
   * @param danglingPages the pages that have none, numbered from the part's first page
   */
  record Part(List<LinkBlock> blocks, int[] danglingPages) {}

  PagePartition(WebGraph graph, int parts) {
    this.graph = graph;
    this.layout = new PageLayout(graph.pages(), graph.links(), new int[parts]);
    this.outWeights = new double[graph.pages()];
    this.blocks = Stream.<List<LinkBlock>>generate(ArrayList::new).limit(parts).toList();
    for (int link = 0; link < graph.links(); link++) {
      outWeights[graph.from()[link]] += graph.weights()[link];
    }
    int[] byTarget = sorted(IntStream.range(0, graph.links()).toArray(), link -> graph.to()[link]);
    buildBlocks(sorted(byTarget, this::sourcePart));
  }

  PageLayout layout() {
    return layout;
  }

  Part part(int part) {
    int first = layout.firstPage(part);
    return new Part(
        blocks.get(part),
        IntStream.range(0, layout.size(part))
            .filter(page -> outWeights[first + page] == 0)
            .toArray());
  }

  private void buildBlocks(int[] links) {
    int start = 0;
    for (int end = 1; end <= links.length; end++) {
      if (end == links.length
          || sourcePart(links[end]) != sourcePart(links[start])
          || targetPart(links[end]) != targetPart(links[start])) {
        addBlock(Arrays.copyOfRange(links, start, end));
        start = end;
      }
    }
  }

  private void addBlock(int[] links) {
    int source = sourcePart(links[0]);
    int target = targetPart(links[0]);
    int[] from =
        IntStream.of(links).map(link -> graph.from()[link] - layout.firstPage(source)).toArray();
    int[] to =
        IntStream.of(links).map(link -> graph.to()[link] - layout.firstPage(target)).toArray();
    double[] fractions =
        IntStream.of(links)
            .mapToDouble(link -> graph.weights()[link] / outWeights[graph.from()[link]])
            .toArray();
    blocks.get(source).add(LinkBlock.of(target, from, to, fractions));
    layout.senders()[target]++;
  }

  private int sourcePart(int link) {
    return layout.partOf(graph.from()[link]);
  }

  private int targetPart(int link) {
    return layout.partOf(graph.to()[link]);
  }

  /** A stable sort, with each key packed above its position so that nothing is boxed. */
  private static int[] sorted(int[] links, IntUnaryOperator key) {
    return IntStream.range(0, links.length)
        .mapToLong(at -> ((long) key.applyAsInt(links[at]) << Integer.SIZE) | at)
        .sorted()
        .mapToInt(packed -> links[(int) packed])
        .toArray();
  }
}
