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
  private final int parts;
  private final double[] outWeights;
  private final List<List<LinkBlock>> blocks;
  private final int[] senders;

  PagePartition(WebGraph graph, int parts) {
    this.graph = graph;
    this.parts = parts;
    this.outWeights = new double[graph.pages()];
    this.blocks = Stream.<List<LinkBlock>>generate(ArrayList::new).limit(parts).toList();
    this.senders = new int[parts];
    for (int link = 0; link < graph.links(); link++) {
      outWeights[graph.from()[link]] += graph.weights()[link];
    }
    int[] byTarget = sorted(IntStream.range(0, graph.links()).toArray(), link -> graph.to()[link]);
    buildBlocks(sorted(byTarget, this::sourcePart));
  }

  int parts() {
    return parts;
  }

  int firstPage(int part) {
    return (int) (((long) part * graph.pages() + parts - 1) / parts);
  }

  int size(int part) {
    return firstPage(part + 1) - firstPage(part);
  }

  List<LinkBlock> blocks(int part) {
    return blocks.get(part);
  }

  /** How many parts link to this one. */
  int senders(int part) {
    return senders[part];
  }

  /** The part's pages that have no outgoing links, numbered from its first page. */
  int[] danglingPages(int part) {
    int first = firstPage(part);
    return IntStream.range(0, size(part)).filter(page -> outWeights[first + page] == 0).toArray();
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
    int[] from = IntStream.of(links).map(link -> graph.from()[link] - firstPage(source)).toArray();
    int[] to = IntStream.of(links).map(link -> graph.to()[link] - firstPage(target)).toArray();
    double[] fractions =
        IntStream.of(links)
            .mapToDouble(link -> graph.weights()[link] / outWeights[graph.from()[link]])
            .toArray();
    blocks.get(source).add(LinkBlock.of(target, from, to, fractions));
    senders[target]++;
  }

  private int sourcePart(int link) {
    return partOf(graph.from()[link]);
  }

  private int targetPart(int link) {
    return partOf(graph.to()[link]);
  }

  private int partOf(int page) {
    return (int) ((long) page * parts / graph.pages());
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
